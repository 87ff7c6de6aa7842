#!lua
-- Notes that a player is about to take an identity. The field stays empty until it is confirmed.
local player, field, most = KEYS[1], 'identity:' .. ARGV[1], tonumber(ARGV[2])
-- The token of the device that attaches it. A first sign-in has none.
local device = ARGV[3]

local name, closed, identities = unpack(redis.call('HMGET', player, 'name', 'closed', 'identities'))
if not name or closed then return -1 end
if device and redis.call('HEXISTS', player, device) == 0 then return -1 end
if tonumber(identities or 0) >= most then return 0 end
redis.call('HSETNX', player, field, '')
if device then redis.call('HSET', player, 'source:' .. field, device) end
return 1
