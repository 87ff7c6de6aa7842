#!lua flags=no-writes
-- How long the oldest work has been due, and how much is parked.
local oldest = redis.call('ZRANGE', KEYS[1], 0, 0, 'WITHSCORES')[2]
return {oldest and math.max(0, now - oldest) or 0, redis.call('ZCARD', KEYS[3])}
