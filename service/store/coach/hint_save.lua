#!lua
-- The first answer for a seat's position stands, so asking again gives the same advice.
local record = KEYS[1]
local seat, move_count, hint = unpack(ARGV)

local fields = redis.call('HMGET', record, 'head', 'hint_after:' .. seat)
if fields[1] and tonumber(fields[2] or -1) < tonumber(move_count) then
  redis.call('HSET', record, 'hint_after:' .. seat, move_count, 'hint:' .. seat, hint)
end
