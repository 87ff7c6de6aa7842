#!lua flags=allow-oom
-- Renews a player's keys. If they had a guest's lifetime, its end becomes the time of the lapse.
local player, lifetime = KEYS[1], tonumber(ARGV[1])

local left = redis.call('PTTL', player)
if left > 0 and left < lifetime / 2 then redis.call('HSET', player, 'used_until', now + left) end
for _, key in ipairs(KEYS) do redis.call('PEXPIRE', key, lifetime) end
