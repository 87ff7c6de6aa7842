-- Placed before every script.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

-- For writes that a restart may forget: kept out of the append-only file, they wait for no disk.
local function skip_disk() redis.set_repl(redis.REPL_REPLICA) end

-- For a new webhook in an outbox. It cuts a long back-off short, but not a worker's lease.
local function make_delivery_due(due, parked, member)
  redis.call('ZADD', due, 'NX', now, member)
  redis.call('ZADD', due, 'LT', now + 30000, member)
  redis.call('ZREM', parked, member)
end

-- A list's items from `start` up to `stop`: the table's compacted history if it has some of them,
-- and those that the list itself holds. The list then begins where that history ends.
local function stretch(record, list, start, stop)
  local packed = tonumber(redis.call('HGET', record, 'packed') or 0)
  local history = start < packed and redis.call('HGET', record, 'history') or ''
  if stop <= packed then return {history, {}} end
  return {history, redis.call('LRANGE', list, math.max(0, start - packed), stop - packed - 1)}
end

-- Each line in which work waits, as its name, its length and when its first work fell due.
-- The set's members are "line due-time work", and "!" sorts just after the space.
local function waiting_lines(lines)
  local found, from = {}, '-'
  while true do
    local first = redis.call('ZRANGE', lines, from, '+', 'BYLEX', 'LIMIT', 0, 1)[1]
    if not first then return found end
    local line, at = string.match(first, '^(%S+) (%d+)')
    from = '(' .. line .. '!'
    found[#found + 1] = {line, redis.call('ZLEXCOUNT', lines, '[' .. first, from), tonumber(at)}
  end
end

-- The members of a set that match a pattern. No set has as many members as the count.
local function matching(set, pattern)
  return redis.call('SSCAN', set, 0, 'MATCH', pattern, 'COUNT', 100000000)[2]
end
