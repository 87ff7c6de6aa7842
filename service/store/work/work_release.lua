#!lua flags=allow-oom
-- Gives up a claim, unless a commit or another worker has touched the work since.
local due, attempts, parked, causes = unpack(KEYS)
local member, lease_end, outcome, milliseconds = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4])
local due_at = ARGV[5]

if tonumber(redis.call('ZSCORE', due, member)) ~= tonumber(lease_end) then return end
if outcome == 'failed' or outcome == 'deferred' then
  -- Work that only pauses between its stretches keeps its place in its line.
  redis.call('ZADD', due, milliseconds == 0 and due_at or now + milliseconds, member)
  if outcome == 'deferred' then redis.call('HINCRBY', attempts, member, -1) end
  return
end
redis.call('ZREM', due, member)
redis.call('HDEL', attempts, member)
redis.call('HDEL', causes, member)
if outcome == 'parked' then
  redis.call('ZREMRANGEBYSCORE', parked, '-inf', now - milliseconds)
  redis.call('ZADD', parked, now, member)
  redis.call('PEXPIRE', parked, milliseconds)
end
