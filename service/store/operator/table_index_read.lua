#!lua flags=no-writes
-- Gives each list's entries from a time on, as {list's number, member, time}.
local at, count, is_reversed = ARGV[1], tonumber(ARGV[2]), ARGV[3] == '1'

local found = {}
for number, list in ipairs(KEYS) do
  -- The reader may have had some entries of that very millisecond already.
  local most = count + redis.call('ZCOUNT', list, at, at)
  local rows = is_reversed
    and redis.call('ZRANGE', list, at, '-inf', 'BYSCORE', 'REV', 'LIMIT', 0, most, 'WITHSCORES')
    or redis.call('ZRANGE', list, at, '+inf', 'BYSCORE', 'LIMIT', 0, most, 'WITHSCORES')
  for i = 1, #rows, 2 do
    found[#found + 1] = {number - 1, rows[i], tonumber(rows[i + 1])}
  end
end
return found
