#!lua flags=allow-oom
-- Takes a player off each ladder's leaderboards, and either deletes their ratings or withholds them.
local withheld = KEYS[1]
local player, keeps_ratings = ARGV[1], ARGV[2] == '1'

if keeps_ratings then redis.call('SADD', withheld, player) end
for ratings = 2, #KEYS, 5 do
  if redis.call(keeps_ratings and 'HEXISTS' or 'HDEL', KEYS[ratings], player) == 1 then
    for board = ratings + 1, ratings + 4 do redis.call('ZREM', KEYS[board], player) end
  end
end
