#!lua
local player = KEYS[1]
local format, name, secret, token, lifetime, keys_lifetime = unpack(ARGV)

redis.call('HSET', player, 'format', format, 'name', name, 'secret', secret, token, now + lifetime)
redis.call('HSET', player, 'since:' .. string.sub(token, 7), now)
redis.call('PEXPIRE', player, keys_lifetime)
