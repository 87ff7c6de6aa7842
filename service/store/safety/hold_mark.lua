#!lua flags=allow-oom
-- Sets a key for a time. A full Redis would refuse a plain SET, and with it an erasure.
redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
