#!lua flags=allow-oom
-- Stores a walk's place. A plain SET would be refused by the full Redis that the walk may relieve.
redis.call('SET', KEYS[1], ARGV[1])
