#!lua
-- Queues a webhook that belongs to no table in an outbox of its own, unless it is waiting there.
local outbox, due = KEYS[1], KEYS[2]
local member, notice, lifetime, channel, partition = unpack(ARGV)

if redis.call('LLEN', outbox) == 0 then
  redis.call('RPUSH', outbox, notice)
  redis.call('PEXPIRE', outbox, lifetime)
end
redis.call('ZADD', due, 'NX', now, member)
wake(channel, partition .. ':' .. now)
