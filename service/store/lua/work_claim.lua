#!lua flags=allow-oom
-- Claiming only postpones work, so the work of a dead worker comes due again.
local due, attempts = KEYS[1], KEYS[2]
local most, lease_end = ARGV[1], now + tonumber(ARGV[2])

local claims = {}
for _, member in ipairs(redis.call('ZRANGE', due, '-inf', now, 'BYSCORE', 'LIMIT', 0, most)) do
  redis.call('ZADD', due, lease_end, member)
  claims[#claims + 1] = {member, redis.call('HINCRBY', attempts, member, 1)}
end
local soonest = redis.call('ZRANGE', due, 0, 0, 'WITHSCORES')[2]
return {now, lease_end, claims, soonest and tonumber(soonest) or 0}
