#!lua flags=allow-oom
-- Notes that the tables made up to now came from a backup.
redis.call('SET', KEYS[1], now)
