#!lua flags=allow-oom
-- Takes a player off the leaderboards, and either deletes their rating or withholds it from them.
local ratings, withheld = KEYS[1], KEYS[6]
local player, keeps_rating = ARGV[1], ARGV[2] == '1'

if keeps_rating then redis.call('SADD', withheld, player) else redis.call('HDEL', ratings, player) end
for board = 2, 5 do redis.call('ZREM', KEYS[board], player) end
