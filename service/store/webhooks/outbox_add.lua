#!lua flags=allow-oom
-- Queues a table's webhooks and ends the work that made them, unless a commit or another worker has
-- touched that work since it was claimed.
local record, outbox, due, attempts, parked = unpack(KEYS)
local member, lease_end, notify, channel, partition = unpack(ARGV)

if tonumber(redis.call('ZSCORE', due, member)) ~= tonumber(lease_end) then return end
local expires_at = redis.call('PEXPIRETIME', record)
if expires_at > 0 then
  redis.call('RPUSH', outbox, unpack(ARGV, 6))
  redis.call('PEXPIREAT', outbox, string.format('%d', expires_at))
  make_delivery_due(due, parked, notify)
  wake(channel, partition .. ':' .. now)
end
redis.call('ZREM', due, member)
redis.call('HDEL', attempts, member)
