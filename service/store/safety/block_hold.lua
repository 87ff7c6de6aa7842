#!lua flags=allow-oom
-- Sets aside the list of those who have blocked a player, so that it outlasts the player.
local received, held = unpack(KEYS)

if redis.call('EXISTS', received) == 0 then return end
redis.call('RENAME', received, held)
redis.call('PEXPIRE', held, ARGV[1])
