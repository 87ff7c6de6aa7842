#!lua
-- Notes that a player is about to take an identity. The field stays empty until it is confirmed.
local player, field, most = KEYS[1], 'identity:' .. ARGV[1], tonumber(ARGV[2])

local name, closed, identities = unpack(redis.call('HMGET', player, 'name', 'closed', 'identities'))
if not name or closed then return -1 end
if tonumber(identities or 0) >= most then return 0 end
redis.call('HSETNX', player, field, '')
return 1
