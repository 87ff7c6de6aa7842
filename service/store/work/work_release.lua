#!lua flags=allow-oom
-- Gives up a claim, unless a commit or another worker has touched the work since.
local due, attempts, parked = unpack(KEYS)
local member, lease_end, outcome, milliseconds = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4])

-- Unattended work keeps its half millisecond while it is claimed.
if math.ceil(tonumber(redis.call('ZSCORE', due, member) or 0)) ~= tonumber(lease_end) then return end
if outcome == 'failed' or outcome == 'deferred' then
  redis.call('ZADD', due, now + milliseconds, member)
  if outcome == 'deferred' then redis.call('HINCRBY', attempts, member, -1) end
  return
end
redis.call('ZREM', due, member)
redis.call('HDEL', attempts, member)
if outcome == 'parked' then
  redis.call('ZREMRANGEBYSCORE', parked, '-inf', now - milliseconds)
  redis.call('ZADD', parked, now, member)
  redis.call('PEXPIRE', parked, milliseconds)
end
