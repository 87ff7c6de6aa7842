#!lua
-- Lists a table or unlists it, both by age and by kind. With no member it only mends the second.
local by_age, by_kind = unpack(KEYS)
local member, is_listed = ARGV[1], ARGV[2] == '1'

local function with_kind(listed)
  local game_seats_rated, clock = listed:match('^%d+:[^:]+:([^:]+:%d+:%d):(%d+)')
  return game_seats_rated .. (clock == '0' and ':0 ' or ':1 ') .. listed
end

-- Release 1.1 listed tables only by age.
if redis.call('ZCARD', by_age) ~= redis.call('ZCARD', by_kind) then
  redis.call('DEL', by_kind)
  for _, listed in ipairs(redis.call('ZRANGE', by_age, 0, -1)) do
    redis.call('ZADD', by_kind, 0, with_kind(listed))
  end
end
if is_listed then
  redis.call('ZADD', by_age, 0, member)
  redis.call('ZADD', by_kind, 0, with_kind(member))
elseif member then
  redis.call('ZREM', by_age, member)
  redis.call('ZREM', by_kind, with_kind(member))
end
