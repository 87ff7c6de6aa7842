#!lua
-- Moves a player from each of the people's two leaderboards to the programs' one.
local player = ARGV[1]

for i = 1, 2 do
  local points = redis.call('ZSCORE', KEYS[i], player)
  if points then
    redis.call('ZADD', KEYS[i + 2], points, player)
    redis.call('ZREM', KEYS[i], player)
  end
end
