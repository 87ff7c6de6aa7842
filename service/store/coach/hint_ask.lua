#!lua
-- A seat's hint for a position if it is ready; otherwise asks the workers for it.
local record, due, causes = KEYS[1], KEYS[2], KEYS[5]
local seat, move_count, member, channel, partition, line = unpack(ARGV)

local fields = redis.call('HMGET', record, 'head', 'hint_after:' .. seat, 'hint:' .. seat)
if fields[2] == move_count then return fields[3] end
if fields[1] then redis.call('HSET', record, 'hint_asked:' .. seat, move_count) end
if redis.call('ZADD', due, 'NX', now, member) == 1 then
  redis.call('HSET', causes, member, line)
  wake(channel, partition .. ':0')
end
return false
