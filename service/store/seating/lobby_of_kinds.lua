#!lua flags=no-writes
-- The newest members before a place, among the kinds that match a pattern. A kind is a game, its
-- seats, and whether it is rated and timed. The reply is nil until the tables are listed by kind.
local by_age, by_kind = unpack(KEYS)
local pattern, before, count = unpack(ARGV)

if redis.call('ZCARD', by_age) ~= redis.call('ZCARD', by_kind) then return false end
local found, from = {}, '-'
while true do
  local first = redis.call('ZRANGE', by_kind, from, '+', 'BYLEX', 'LIMIT', 0, 1)[1]
  if not first then return found end
  local kind = first:match('^%S+')
  -- A space follows the kind, and "!" sorts just after it.
  from = '(' .. kind .. '!'
  if kind:match(pattern) then
    local start = before == '' and from or '(' .. kind .. ' ' .. before
    local newest = redis.call('ZRANGE', by_kind, start, '[' .. first, 'BYLEX', 'REV', 'LIMIT', 0, count)
    for _, member in ipairs(newest) do found[#found + 1] = member:sub(#kind + 2) end
  end
end
