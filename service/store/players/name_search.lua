#!lua flags=no-writes
-- Searches whole sets until it has found enough players or looked at enough.
-- Returns how many sets it searched, and the ids that it found.
local pattern, wanted, most_players = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])

local found, players = {}, 0
for searched, names in ipairs(KEYS) do
  for _, member in ipairs(matching(names, pattern)) do found[#found + 1] = member:sub(1, 26) end
  players = players + redis.call('SCARD', names)
  if #found >= wanted or players >= most_players then return {searched, found} end
end
return {#KEYS, found}
