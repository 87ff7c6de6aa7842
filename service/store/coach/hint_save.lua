#!lua
-- The first answer for a position stands, so asking again gives the same advice.
local record, move_count, hint = KEYS[1], ARGV[1], ARGV[2]

local fields = redis.call('HMGET', record, 'head', 'hint_after')
if fields[1] and tonumber(fields[2] or -1) < tonumber(move_count) then
  redis.call('HSET', record, 'hint_after', move_count, 'hint', hint)
end
