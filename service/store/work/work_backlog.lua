#!lua flags=no-writes
-- How long the oldest work has been due, and how much is parked. The arguments are the lanes whose
-- lines do not count.
local due, _, parked, _, lines = unpack(KEYS)
local is_left_out = {}
for _, lane in ipairs(ARGV) do is_left_out[lane] = true end

local oldest = redis.call('ZRANGE', due, 0, now, 'BYSCORE', 'LIMIT', 0, 1, 'WITHSCORES')[2] or now
for _, waiting in ipairs(waiting_lines(lines)) do
  if not is_left_out[string.match(waiting[1], '^[^/]*')] then
    oldest = math.min(oldest, waiting[3])
  end
end
return {now - oldest, redis.call('ZCARD', parked)}
