#!lua flags=allow-oom
-- Counts a partition's running tables. One that expired, or ended on release 1.0, is still listed
-- but no longer waits to be abandoned, so each count checks a few entries and drops any such.
local running, due = KEYS[1], KEYS[2]
local abandon_suffix = ARGV[1]

for _, id in ipairs(redis.call('SRANDMEMBER', running, 4)) do
  if not redis.call('ZSCORE', due, id .. abandon_suffix) then redis.call('SREM', running, id) end
end
return redis.call('SCARD', running)
