#!lua flags=allow-oom
-- Bans a player. One who is banned already keeps the first ban's time and reason.
local player, ban = KEYS[1], ARGV[1]

if redis.call('EXISTS', player) == 0 then return false end
redis.call('HSETNX', player, 'ban', ban)
return redis.call('HINCRBY', player, 'revision', 1)
