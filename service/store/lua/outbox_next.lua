#!lua flags=allow-oom
-- Drops the notice just delivered and gives the next. The work ends with the last one.
local outbox, due, attempts = KEYS[1], KEYS[2], KEYS[3]
local member, delivered = ARGV[1], ARGV[2]

if redis.call('LINDEX', outbox, 0) == delivered then
  redis.call('LPOP', outbox)
  redis.call('HDEL', attempts, member)
end
local notice = redis.call('LINDEX', outbox, 0)
if not notice then
  redis.call('ZREM', due, member)
  redis.call('HDEL', attempts, member)
end
return notice
