#!lua flags=allow-oom
-- Gives the player who has been due for longest, and puts them off by a lease.
local player_id = redis.call('ZRANGE', KEYS[1], '-inf', now, 'BYSCORE', 'LIMIT', 0, 1)[1]
if not player_id then return false end
redis.call('ZADD', KEYS[1], now + ARGV[1], player_id)
return player_id
