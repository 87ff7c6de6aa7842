#!lua flags=allow-oom
-- Closes a report. One that is already closed keeps its time and its note.
local report, open, closed = unpack(KEYS)
local id, lifetime, note = ARGV[1], tonumber(ARGV[2]), ARGV[3]

local made_at = redis.call('HGET', report, 'made_at')
if made_at and redis.call('HSETNX', report, 'closed_at', now) == 1 then
  redis.call('HSET', report, 'note', note)
  redis.call('ZREM', open, id)
  redis.call('ZREMRANGEBYSCORE', closed, '-inf', now - lifetime)
  redis.call('ZADD', closed, made_at, id)
  redis.call('PEXPIRE', closed, lifetime)
end
return redis.call('HGETALL', report)
