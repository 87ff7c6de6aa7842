#!lua flags=allow-oom
-- Moves an open report from one list to another, makes it about a player, and takes off the name.
local report, from, to = unpack(KEYS)
local id, player, lifetime = unpack(ARGV)

local made_at, closed_at = unpack(redis.call('HMGET', report, 'made_at', 'closed_at'))
if not made_at or closed_at or redis.call('ZREM', from, id) == 0 then return end
redis.call('HSET', report, 'player_id', player, 'player_name', '')
redis.call('ZADD', to, made_at, id)
redis.call('PEXPIRE', to, lifetime)
