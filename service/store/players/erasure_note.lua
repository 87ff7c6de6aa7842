#!lua flags=allow-oom
-- Notes an erasure, always later than the last one, and drops those that are too old.
local erasures, mark, lifetime = KEYS[1], ARGV[1], tonumber(ARGV[2])
local latest = tonumber(redis.call('ZRANGE', erasures, -1, -1, 'WITHSCORES')[2] or 0)
redis.call('ZADD', erasures, math.max(now, latest + 1), mark)
redis.call('ZREMRANGEBYSCORE', erasures, '-inf', now - lifetime)
redis.call('PEXPIRE', erasures, lifetime)
