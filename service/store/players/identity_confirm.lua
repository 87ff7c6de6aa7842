#!lua
-- Turns a player's claim into an identity, and renews their keys.
local player, field, record, lifetime = KEYS[1], 'identity:' .. ARGV[1], ARGV[2], ARGV[3]

local held, closed = unpack(redis.call('HMGET', player, field, 'closed'))
if not held or (held == '' and closed) then return 0 end
if held == '' then
  redis.call('HSET', player, field, record)
  redis.call('HINCRBY', player, 'identities', 1)
end
for _, key in ipairs(KEYS) do redis.call('PEXPIRE', key, lifetime) end
return 1
