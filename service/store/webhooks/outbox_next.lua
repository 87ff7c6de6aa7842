#!lua flags=allow-oom
-- Drops the notice just sent, or sends it to the back, and gives the next.
-- The work ends with the last one.
local outbox, due, attempts = KEYS[1], KEYS[2], KEYS[3]
local member, sent, was_rejected = ARGV[1], ARGV[2], ARGV[3] == '1'

if redis.call('LINDEX', outbox, 0) == sent then
  if was_rejected then
    redis.call('RPUSH', outbox, sent)
  else
    redis.call('HDEL', attempts, member)
  end
  redis.call('LPOP', outbox)
end
local notice = redis.call('LINDEX', outbox, 0)
if not notice then
  redis.call('ZREM', due, member)
  redis.call('HDEL', attempts, member)
end
return notice
