#!lua
-- Notes whom a player has played. The other arguments come in pairs: a score and a player.
local owner, opponents = unpack(KEYS)
local lifetime, scores_per_ms = tonumber(ARGV[1]), tonumber(ARGV[2])

if redis.call('EXISTS', owner) == 0 or redis.call('HEXISTS', owner, 'closed') == 1 then return end
redis.call('ZADD', opponents, 'GT', unpack(ARGV, 3))
redis.call('ZREMRANGEBYSCORE', opponents, '-inf', string.format('%d', (now - lifetime) * scores_per_ms))
redis.call('PEXPIRE', opponents, lifetime)
