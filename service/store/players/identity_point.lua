#!lua flags=allow-oom
-- Points an identity at a player, or with '' at nobody, unless it has moved since it was read.
-- A lifetime, if one is given, makes the pointer lapse.
local pointer, as_read, player_id, lifetime = KEYS[1], unpack(ARGV)

if (redis.call('GET', pointer) or '') ~= as_read then return end
if player_id == '' then redis.call('DEL', pointer) else redis.call('SET', pointer, player_id) end
if lifetime then redis.call('PEXPIRE', pointer, lifetime) end
