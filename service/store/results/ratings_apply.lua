#!lua
-- Updates every player of a table at once, if their ratings are as read, and only once.
-- The keys end in five for each ladder: its ratings and its four leaderboards.
local applied, withheld = KEYS[1], KEYS[2]
local changes, kept_for = ARGV[1], ARGV[2]

local function ladder(i) return unpack(KEYS, 3 + 5 * ARGV[i], 7 + 5 * ARGV[i]) end

local earlier = redis.call('GET', applied)
if earlier then return earlier end
-- The other arguments come in sevens: ladder, player, rating as read, new rating, points,
-- is established, is a program.
for i = 3, #ARGV, 7 do
  local ratings = ladder(i)
  if (redis.call('HGET', ratings, ARGV[i + 1]) or '') ~= ARGV[i + 2] then return false end
end
for i = 3, #ARGV, 7 do
  local ratings, board, established, programs, established_programs = ladder(i)
  local player, _, rating, points, is_established, is_program = unpack(ARGV, i + 1, i + 6)
  if is_program == '1' then
    -- Points left among the people would later be moved over these newer ones.
    for _, of_people in ipairs({board, established}) do redis.call('ZREM', of_people, player) end
    board, established = programs, established_programs
  end
  redis.call('HSET', ratings, player, rating)
  if redis.call('SISMEMBER', withheld, player) == 0 then
    redis.call('ZADD', board, points, player)
    if is_established == '1' then redis.call('ZADD', established, points, player) end
  end
end
redis.call('SET', applied, changes, 'PX', kept_for)
return changes
