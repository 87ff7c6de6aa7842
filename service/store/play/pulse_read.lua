#!lua flags=no-writes
-- The latest pulse, and the outages unless the caller already knows the last of them.
local pulse, outages = unpack(KEYS)

local last = tonumber(redis.call('HGET', pulse, 'last')) or 0
if (redis.call('LINDEX', outages, -1) or '') == ARGV[1] then return {now, last} end
return {now, last, redis.call('LRANGE', outages, 0, -1)}
