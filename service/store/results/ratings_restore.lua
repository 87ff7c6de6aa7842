#!lua flags=allow-oom
-- Puts a withheld player back on each ladder's leaderboards, if their ratings are as read.
local withheld = KEYS[1]
local player, is_program = ARGV[1], ARGV[2] == '1'
-- Each ladder has five keys, and three arguments: rating as read, points, is established.
local ladders = (#KEYS - 1) / 5

for i = 1, ladders do
  if (redis.call('HGET', KEYS[5 * i - 3], player) or '') ~= ARGV[3 * i] then return false end
end
if redis.call('SREM', withheld, player) == 0 then return 1 end
for i = 1, ladders do
  local as_read, points, is_established = unpack(ARGV, 3 * i, 3 * i + 2)
  local board = 5 * i - (is_program and 0 or 2)
  if as_read ~= '' then
    redis.call('ZADD', KEYS[board], points, player)
    if is_established == '1' then redis.call('ZADD', KEYS[board + 1], points, player) end
  end
end
return 1
