#!lua flags=allow-oom
-- A token's field holds the time at which it lapses. Using it renews it and the player's keys.
-- The answer for a banned player is 0.
local player, token, lifetime = KEYS[1], ARGV[1], tonumber(ARGV[2])
local keys_lifetime = tonumber(ARGV[3])

local fields = redis.call('HMGET', player, token, 'name', 'secret', 'identities', 'ban', 'program')
local lapses_at, is_identified = tonumber(fields[1]), fields[4] and 1 or 0
if not lapses_at or lapses_at <= now then return false end
if fields[5] then return 0 end
-- Renewing a little beyond the lifetime spares nearly every request a write.
if lapses_at < now + lifetime then
  local renewed = now + lifetime + math.floor(lifetime / 1000)
  redis.call('HSET', player, token, renewed, 'used_until', renewed)
  for _, key in ipairs(KEYS) do redis.call('PEXPIRE', key, keys_lifetime) end
end
return {fields[3], is_identified, fields[2], fields[6]}
