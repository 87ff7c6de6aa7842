#!lua
-- Moves a player from the people's two leaderboards to the programs', on each ladder.
local player = ARGV[1]

for ratings = 2, #KEYS, 5 do
  for board = ratings + 1, ratings + 2 do
    local points = redis.call('ZSCORE', KEYS[board], player)
    if points then
      redis.call('ZADD', KEYS[board + 2], points, player)
      redis.call('ZREM', KEYS[board], player)
    end
  end
end
