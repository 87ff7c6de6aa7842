#!lua
-- Adds finished games to a player's list and statistics. A game that is listed is not counted again.
local player, finished, statistics = unpack(KEYS)
local games, bookmark = cjson.decode(ARGV[1]), ARGV[2]

local lifetime = redis.call('PTTL', player)
if lifetime < 0 or redis.call('HEXISTS', player, 'closed') == 1 then return end

local function parse(entry)
  local ended_at, game, verdict, rest = string.match(entry, '^(%d+):[^:]+:([^:]+):(%d)(.*)')
  return tonumber(ended_at), game, ({['1'] = 'won', ['2'] = 'drawn'})[verdict], rest
end

-- Stores as the streaks `to` what becomes of the streaks `from` after those entries that are the
-- game's. One streak goes by all games, and the other only by those against people.
local function extend_streak(game, from, to, entries)
  for _, kind in ipairs({'', ':people'}) do
    local old, new = game .. from .. kind, game .. to .. kind
    local stored = redis.call('HMGET', statistics, old .. ':current', old .. ':best')
    local current, best = tonumber(stored[1] or 0), tonumber(stored[2] or 0)
    for _, entry in ipairs(entries) do
      local _, its_game, verdict, rest = parse(entry)
      if its_game == game and string.find(rest, kind, 1, true) then
        current = verdict == 'won' and current + 1 or 0
        best = math.max(best, current)
      end
    end
    redis.call('HSET', statistics, new .. ':current', current, new .. ':best', best)
  end
end

-- Release 1.1 dropped old games from the list. One as old as those may have been counted already.
local dropped_through = tonumber(redis.call('HGET', statistics, 'dropped_through') or 0)
local out_of_order = {}
for _, each in ipairs(games) do
  local ended_at, game, verdict = parse(each.entry)
  local is_listed = redis.call('ZLEXCOUNT', finished, '[' .. each.place .. ':', '(' .. each.place .. ';') > 0
  if ended_at > dropped_through and not is_listed then
    redis.call('ZADD', finished, 0, each.entry)
    redis.call('HINCRBY', statistics, game .. ':payoff:games', 1)
    redis.call('HINCRBYFLOAT', statistics, game .. ':payoff:total', each.payoff)
    for _, tally in ipairs(each.tallies) do
      redis.call('HINCRBY', statistics, tally .. ':played', 1)
      if verdict then redis.call('HINCRBY', statistics, tally .. ':' .. verdict, 1) end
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
