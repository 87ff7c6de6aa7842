#!lua
-- Counts an abort, once for each table. If too many are recent, gives the milliseconds to wait.
local aborts, table_id, most, window = KEYS[1], ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])

redis.call('ZREMRANGEBYSCORE', aborts, '-inf', now - window)
if redis.call('ZSCORE', aborts, table_id) then return 0 end
local blocking = redis.call('ZRANGE', aborts, most - 1, most - 1, 'REV', 'WITHSCORES')[2]
if blocking then return blocking + window - now end
redis.call('ZADD', aborts, now, table_id)
redis.call('PEXPIRE', aborts, window)
return 0
