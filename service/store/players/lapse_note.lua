#!lua flags=allow-oom
-- Sets when a worker is next to look at a player.
redis.call('ZADD', KEYS[1], now + ARGV[2], ARGV[1])
