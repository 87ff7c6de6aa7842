#!lua
-- Updates every player of a table at once, if their ratings are as read, and only once.
local ratings, withheld, applied = KEYS[1], KEYS[6], KEYS[7]
local changes, kept_for = ARGV[1], ARGV[2]

local earlier = redis.call('GET', applied)
if earlier then return earlier end
-- The other arguments come in sixes: player, rating as read, new rating, points, is established,
-- is a program.
for i = 3, #ARGV, 6 do
  if (redis.call('HGET', ratings, ARGV[i]) or '') ~= ARGV[i + 1] then return false end
end
for i = 3, #ARGV, 6 do
  local is_program = ARGV[i + 5] == '1'
  local board, established = unpack(KEYS, is_program and 4 or 2)
  -- Points left among the people would later be moved over these newer ones.
  if is_program then
    for _, of_people in ipairs({KEYS[2], KEYS[3]}) do redis.call('ZREM', of_people, ARGV[i]) end
  end
  redis.call('HSET', ratings, ARGV[i], ARGV[i + 2])
  if redis.call('SISMEMBER', withheld, ARGV[i]) == 0 then
    redis.call('ZADD', board, ARGV[i + 3], ARGV[i])
    if ARGV[i + 4] == '1' then redis.call('ZADD', established, ARGV[i + 3], ARGV[i]) end
  end
end
redis.call('SET', applied, changes, 'PX', kept_for)
return changes
