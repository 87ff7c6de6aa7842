#!lua flags=allow-oom
-- Drops a table from a list, unless the player has come back to it since it was read.
if tonumber(redis.call('ZSCORE', KEYS[1], ARGV[1])) == tonumber(ARGV[2]) then
  redis.call('ZREM', KEYS[1], ARGV[1])
end
