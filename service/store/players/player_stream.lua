#!lua flags=allow-oom
-- Opens or renews one of a player's subscriptions. Those of a dead node lapse.
local streams, stream, lifetime, most = KEYS[1], ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])

skip_disk()
redis.call('ZREMRANGEBYSCORE', streams, '-inf', now)
if not redis.call('ZSCORE', streams, stream) and redis.call('ZCARD', streams) >= most then
  return 0
end
redis.call('ZADD', streams, now + lifetime, stream)
redis.call('PEXPIRE', streams, lifetime)
return 1
