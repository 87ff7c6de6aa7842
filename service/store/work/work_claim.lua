#!lua flags=allow-oom
-- Claims due work, and tells when to look again and which lines are waiting.
-- Claiming only postpones work, so the work of a dead worker comes due again.
-- Slow work first joins its line, and its score turns negative so that no later look passes it.
-- Whatever ends or moves the work changes that score, which voids its entry in the line.
local due, attempts, _, causes, lines = unpack(KEYS)
local most, kinds, places = tonumber(ARGV[1]), cjson.decode(ARGV[2]), cjson.decode(ARGV[3])
-- The other arguments are tables whose game or version this worker does not know.
local is_stranger = {}
for i = 4, #ARGV do is_stranger[ARGV[i]] = true end

-- The lease and the default line of work that this worker can do.
local function terms_of(member)
  local subject, kind = string.match(member, '^([^:]*):(.*)')
  return not is_stranger[subject] and kinds[kind]
end

local claims = {}
local function claim(member, line, at)
  redis.call('ZADD', due, now + terms_of(member).lease, member)
  claims[#claims + 1] = {member, redis.call('HINCRBY', attempts, member, 1), line, at}
end

local function next_after(passed_over)
  local found = redis.call(
    'ZRANGE', due, 0, '+inf', 'BYSCORE', 'LIMIT', passed_over, 1, 'WITHSCORES')
  return found[1], found[2] and math.ceil(tonumber(found[2]))
end

local passed_over, lined_up = 0, 0
while lined_up < 500 do
  local member, at = next_after(passed_over)
  if not member or at > now then break end
  local terms = terms_of(member)
  if not terms then
    passed_over = passed_over + 1
  elseif terms.line then
    local line = redis.call('HGET', causes, member) or terms.line
    at = math.max(at, 1)
    redis.call('ZADD', lines, 0, string.format('%s %013d %s', line, at, member))
    redis.call('ZADD', due, -at, member)
    lined_up = lined_up + 1
  elseif #claims < most then
    claim(member, '', at)
  else
    break
  end
end

local function serve(line, count)
  local enough = #claims + count
  while #claims < enough do
    local entry = redis.call(
      'ZRANGE', lines, '[' .. line .. ' ', '(' .. line .. '!', 'BYLEX', 'LIMIT', 0, 1)[1]
    if not entry then return end
    redis.call('ZREM', lines, entry)
    local at, member = string.match(entry, ' (%d+) (.*)')
    at = tonumber(at)
    if tonumber(redis.call('ZSCORE', due, member)) == -at then
      if terms_of(member) then
        claim(member, line, at)
      else
        redis.call('ZADD', due, at, member)
        passed_over = passed_over + 1
      end
    end
  end
end

if places == cjson.null then
  for _, waiting in ipairs(waiting_lines(lines)) do serve(waiting[1], most - #claims) end
else
  for line, count in pairs(places) do serve(line, count) end
end
local _, soonest = next_after(passed_over)
return {now, claims, soonest or 0, waiting_lines(lines)}
