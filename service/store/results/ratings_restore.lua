#!lua flags=allow-oom
-- Puts a withheld player back on their leaderboards, if their rating is as it was read.
local ratings, withheld = KEYS[1], KEYS[6]
local player, as_read, points, is_established, is_program = unpack(ARGV)

if (redis.call('HGET', ratings, player) or '') ~= as_read then return false end
if redis.call('SREM', withheld, player) == 1 and as_read ~= '' then
  local board, established = unpack(KEYS, is_program == '1' and 4 or 2)
  redis.call('ZADD', board, points, player)
  if is_established == '1' then redis.call('ZADD', established, points, player) end
end
return 1
