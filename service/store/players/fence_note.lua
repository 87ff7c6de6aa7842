#!lua
-- Notes that a table is about to name a player, and returns the player as they are now.
local player, arrivals, table_id, until_at = KEYS[1], KEYS[2], ARGV[1], ARGV[2]

local fields = redis.call('HMGET', player, 'name', 'program', 'revision', 'closed', 'ban')
if not fields[1] then return false end
redis.call('ZREMRANGEBYSCORE', arrivals, '-inf', now)
redis.call('ZADD', arrivals, 'GT', until_at, table_id)
redis.call('PEXPIREAT', arrivals, redis.call('ZRANGE', arrivals, -1, -1, 'WITHSCORES')[2])
return fields
