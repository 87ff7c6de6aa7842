#!lua
-- Adds a player to one of another's lists of blocks, which lives as long as its owner.
local owner, list = unpack(KEYS)
local other, most = ARGV[1], tonumber(ARGV[2])

local lifetime = redis.call('PTTL', owner)
if lifetime < 0 or redis.call('HEXISTS', owner, 'closed') == 1 then return -1 end
if redis.call('ZSCORE', list, other) then return 1 end
if most and redis.call('ZCARD', list) >= most then return 0 end
-- No two entries share a score, so a score is a cursor.
local newest = redis.call('ZRANGE', list, -1, -1, 'WITHSCORES')[2]
redis.call('ZADD', list, math.max(now, (newest or 0) + 1), other)
redis.call('PEXPIRE', list, lifetime)
return 1
