#!lua flags=allow-oom
-- Puts a player's member in the place of their former one. With an empty one, it only removes.
local names, player_id, member = KEYS[1], ARGV[1], ARGV[2]

for _, former in ipairs(matching(names, player_id .. '*')) do
  if former ~= member then redis.call('SREM', names, former) end
end
if member ~= '' then redis.call('SADD', names, member) end
