#!lua
-- Adds finished games to a player's list and statistics. A game that is listed is not counted again.
local player, finished, statistics = unpack(KEYS)
local games, bookmark = cjson.decode(ARGV[1]), ARGV[2]

local lifetime = redis.call('PTTL', player)
if lifetime < 0 or redis.call('HEXISTS', player, 'closed') == 1 then return end

local function parse(entry)
  local ended_at, game, won = string.match(entry, '^(%d+):[^:]+:([^:]+):(%d)')
  return tonumber(ended_at), game, won == '1'
end

-- Stores as the streak `to` what becomes of the streak `from` after those entries that are the game's.
local function extend_streak(game, from, to, entries)
  local stored = redis.call('HMGET', statistics, game .. from .. ':current', game .. from .. ':best')
  local current, best = tonumber(stored[1] or 0), tonumber(stored[2] or 0)
  for _, entry in ipairs(entries) do
    local _, its_game, won = parse(entry)
    if its_game == game then
      current = won and current + 1 or 0
      best = math.max(best, current)
    end
  end
  redis.call('HSET', statistics, game .. to .. ':current', current, game .. to .. ':best', best)
end

-- Release 1.1 dropped old games from the list. One as old as those may have been counted already.
local dropped_through = tonumber(redis.call('HGET', statistics, 'dropped_through') or 0)
local out_of_order = {}
for _, each in ipairs(games) do
  local ended_at, game, won = parse(each.entry)
  if ended_at > dropped_through and redis.call('ZADD', finished, 0, each.entry) == 1 then
    for _, tally in ipairs(each.tallies) do
      redis.call('HINCRBY', statistics, tally .. ':played', 1)
      if won then redis.call('HINCRBY', statistics, tally .. ':won', 1) end
    end
    if redis.call('ZRANGE', finished, -1, -1)[1] == each.entry then
      extend_streak(game, ':streak', ':streak', {each.entry})
    else
      out_of_order[game] = true
    end
  end
end
for game in pairs(out_of_order) do
  extend_streak(game, ':dropped_streak', ':streak', redis.call('ZRANGE', finished, 0, -1))
end

if bookmark ~= '' then redis.call('HSET', statistics, 'bookmark', bookmark) end
redis.call('PEXPIRE', finished, lifetime)
redis.call('PEXPIRE', statistics, lifetime)
