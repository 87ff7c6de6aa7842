#!lua
-- Notes that a seat's review is wanted, and makes sure that the workers have it in their queue.
local record, due = KEYS[1], KEYS[2]
local field, blank, member, channel, partition = unpack(ARGV)

if redis.call('HEXISTS', record, 'head') == 0 then return end
redis.call('HSETNX', record, field, blank)
if redis.call('ZADD', due, 'NX', now, member) == 1 then
  wake(channel, partition .. ':0')
end
