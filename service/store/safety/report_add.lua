#!lua
-- Stores a report. A repeat changes nothing while the first is open, or for a day after it was made.
local report, open, closed = unpack(KEYS)
local id, lifetime = ARGV[1], tonumber(ARGV[2])

local earlier = redis.call('HMGET', report, 'made_at', 'closed_at')
if earlier[1] and (not earlier[2] or now - earlier[1] < 86400000) then
  return redis.call('HGETALL', report)
end
-- No two reports share a time, so a time is a cursor.
local made_at = now
for _, list in ipairs({open, closed}) do
  made_at = math.max(made_at, (redis.call('ZRANGE', list, -1, -1, 'WITHSCORES')[2] or 0) + 1)
end
redis.call('DEL', report)
redis.call('HSET', report, 'made_at', made_at, unpack(ARGV, 3))
redis.call('PEXPIRE', report, lifetime)
redis.call('ZREM', closed, id)
-- The last two keys are the lists of the reporter and of the player.
for _, list in ipairs({open, KEYS[4], KEYS[5]}) do
  redis.call('ZREMRANGEBYSCORE', list, '-inf', now - lifetime)
  redis.call('ZADD', list, made_at, id)
  redis.call('PEXPIRE', list, lifetime)
end
return redis.call('HGETALL', report)
