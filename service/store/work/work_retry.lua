#!lua
-- Makes the members that are parked, or were tried before, due now. Others keep their times.
local due, attempts, parked = unpack(KEYS)
local channel, partition = ARGV[1], ARGV[2]

for i = 3, #ARGV do
  if redis.call('ZREM', parked, ARGV[i]) + redis.call('HDEL', attempts, ARGV[i]) > 0 then
    redis.call('ZADD', due, now, ARGV[i])
  end
end
wake(channel, string.format('%s:%d', partition, now))
