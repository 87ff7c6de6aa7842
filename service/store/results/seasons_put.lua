#!lua
-- Stores a season in its place in the list, if that place still holds what was read.
local seasons = KEYS[1]
local number, as_read, season = tonumber(ARGV[1]), ARGV[2], ARGV[3]

if (redis.call('LINDEX', seasons, number - 1) or '') ~= as_read then return false end
if as_read == '' then redis.call('RPUSH', seasons, season) else redis.call('LSET', seasons, number - 1, season) end
return 1
