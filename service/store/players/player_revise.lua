#!lua
-- Sets a field that tables show, and returns the player's new revision.
local name, closed = unpack(redis.call('HMGET', KEYS[1], 'name', 'closed'))
if not name or closed then return false end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
return redis.call('HINCRBY', KEYS[1], 'revision', 1)
