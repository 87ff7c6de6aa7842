#!lua flags=allow-oom
-- Wakes each table that somebody follows on this server with a plain subscription alone.
for _, channel in ipairs(redis.call('PUBSUB', 'CHANNELS', ARGV[1])) do
  local sharded = redis.call('PUBSUB', 'SHARDNUMSUB', channel)[2]
  if redis.call('PUBSUB', 'NUMSUB', channel)[2] > sharded then
    redis.call('PUBLISH', channel, 'missed')
  end
end
