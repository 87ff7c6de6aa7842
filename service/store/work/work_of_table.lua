#!lua flags=no-writes
-- Tells of each member when it is due, how often it was claimed, and when it was parked.
local due, attempts, parked = unpack(KEYS)

local rows = {}
for i, member in ipairs(ARGV) do
  local score = tonumber(redis.call('ZSCORE', due, member))
  rows[i] = {
    score and math.abs(score) or false,
    tonumber(redis.call('HGET', attempts, member)) or false,
    tonumber(redis.call('ZSCORE', parked, member)) or false,
  }
end
return rows
