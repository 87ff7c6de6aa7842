#!lua flags=no-writes
-- Returns a tournament's record, its number of entrants, and the entrants with the given keys.
local record, entrants = unpack(KEYS)

local stored = redis.call('HGET', record, 'record')
if not stored then return {} end
local found = {stored, redis.call('HLEN', entrants)}
for _, key in ipairs(ARGV) do found[#found + 1] = redis.call('HGET', entrants, key) or '' end
return found
