#!lua flags=allow-oom
-- Tries at start-up what the real scripts need, and leaves nothing behind.
local scratch, own_channel, channel_in_another_slot = KEYS[1], ARGV[1], ARGV[2]
skip_disk()
local steps = {
  {{'SET', 'a', 'NX', 'GET', 'PX', 1000}, {'GET'}, {'EXISTS'}, {'PTTL'}},
  {{'HSET', 'a', 1}, {'HINCRBY', 'a', 1}, {'HMGET', 'a'}, {'HGETALL'}, {'HDEL', 'a'}},
  {{'RPUSH', 'a'}, {'LLEN'}, {'LINDEX', 0}, {'LRANGE', 0, -1}, {'LTRIM', 1, 0}},
  {{'SADD', 'a'}, {'PEXPIREAT', now + 1000, 'NX'}, {'PEXPIRE', 2000, 'GT'}, {'SREM', 'a'}},
  {{'ZADD', 'LT', 1, 'a'}, {'ZRANGE', 0, '+inf', 'BYSCORE'}, {'ZREMRANGEBYSCORE', 0, 1}},
}
for _, commands in ipairs(cjson.decode(cjson.encode(steps))) do
  redis.call('DEL', scratch)
  for _, command in ipairs(commands) do redis.call(command[1], scratch, unpack(command, 2)) end
end
wake(own_channel, '')
wake(channel_in_another_slot, '')
return 1
