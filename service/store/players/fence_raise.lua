#!lua flags=allow-oom
-- Raises a player's fence to a revision. It never falls, in whatever order renames get here.
local fence, revision, lifetime = KEYS[1], tonumber(ARGV[1]), ARGV[2]

redis.call('SET', fence, math.max(revision, tonumber(redis.call('GET', fence) or 0)), 'PX', lifetime)
