#!lua
-- Adds a table to a player's lists, unless a limit is given and they have so many open ones.
local player, all, open = unpack(KEYS)
local table_id, most_open = ARGV[1], tonumber(ARGV[2])

local lifetime = redis.call('PTTL', player)
if lifetime < 0 then return -1 end
if most_open and not redis.call('ZSCORE', open, table_id) and redis.call('ZCARD', open) >= most_open then
  return 0
end
-- No two tables share a score, so a score is a cursor.
local newest = redis.call('ZRANGE', all, -1, -1, 'WITHSCORES')[2]
local score = math.max(now, (newest or 0) + 1)
for _, key in ipairs({all, open}) do
  redis.call('ZADD', key, score, table_id)
  redis.call('PEXPIRE', key, lifetime)
end
redis.call('PUBLISH', player, table_id)
return 1
