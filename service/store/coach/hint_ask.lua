#!lua
-- The hint for a position if it is ready; otherwise asks the workers for it.
local record, due, causes = KEYS[1], KEYS[2], KEYS[5]
local move_count, member, channel, partition, line = unpack(ARGV)

local hint = redis.call('HMGET', record, 'hint_after', 'hint')
if hint[1] == move_count then return hint[2] end
if redis.call('ZADD', due, 'NX', now, member) == 1 then
  redis.call('HSET', causes, member, line)
  wake(channel, partition .. ':0')
end
return false
