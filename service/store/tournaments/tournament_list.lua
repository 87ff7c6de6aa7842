#!lua
-- Adds a tournament to a list. A second key is the list's player, with whom the list then lives.
-- Returns 0 if that player is gone, banned or being erased.
local list, player, id = KEYS[1], KEYS[2], ARGV[1]

local lifetime = player and redis.call('PTTL', player)
if player then
  local marks = redis.call('HMGET', player, 'closed', 'ban')
  if lifetime < 0 or marks[1] or marks[2] then return 0 end
end
-- No two entries share a score, so a score is a cursor.
local newest = redis.call('ZRANGE', list, -1, -1, 'WITHSCORES')[2]
redis.call('ZADD', list, 'NX', math.max(now, (newest or 0) + 1), id)
if player then redis.call('PEXPIRE', list, lifetime) end
return 1
