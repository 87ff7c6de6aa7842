#!lua
-- Stores one change to a table, or nothing if another commit came first.
local record, log, moves, outbox, presence, running, due, attempts, parked = unpack(KEYS)
local causes, open, finished, abandoned, expiring = unpack(KEYS, 10, 14)
local change = cjson.decode(ARGV[1])
local parent, head, table_record, request, request_note = unpack(ARGV, 2, 6)
-- The other arguments are the log's entries, then the moves, then the notices.
local first_entry = 7
local first_move = first_entry + change.entries
local first_notice = first_move + change.moves

local function stored()
  return {now, redis.call('ZRANGE', presence, now, '+inf', 'BYSCORE')}
end

-- A practice table comes with a whole log, and unpack gives fewer than 8,000 values.
local function append(list, first, last)
  for start = first, last, 1000 do
    redis.call('RPUSH', list, unpack(ARGV, start, math.min(start + 999, last)))
  end
end

local latest, packed = unpack(redis.call('HMGET', record, 'head', 'packed'))
-- The log of a compacted table holds only what came afterwards.
local log_length = change.version - (packed or 0)
if (latest or '') ~= parent then
  -- The first entry carries the commit's id, so a resent commit finds itself in the log. An answer
  -- in a window has no entry: it is applied again, and finds itself among the table's choices.
  if latest == head or redis.call('LINDEX', log, log_length) == ARGV[first_entry] then
    return stored()
  end
  return {now}
end
-- The other keys are the fences of the players whom this change brings to the table.
for i, revision in ipairs(change.revisions) do
  if tonumber(redis.call('GET', KEYS[#KEYS - #change.revisions + i]) or 0) > revision then
    return {now}
  end
end
-- These also fail on a key of the wrong type, while nothing has been written.
local move_count = packed and 0 or change.move_count
if redis.call('LLEN', log) ~= log_length or redis.call('LLEN', moves) ~= move_count then
  return redis.error_reply('DAMAGED the log does not match the table')
end
local has_outbox = redis.call('LLEN', outbox) > 0 or ARGV[first_notice]
local reply = stored()

redis.call('HSET', record, 'head', head, 'record', table_record)
if request ~= '' then redis.call('HSET', record, request, request_note) end
append(log, first_entry, first_move - 1)
append(moves, first_move, first_notice - 1)
if ARGV[first_notice] then
  redis.call('RPUSH', outbox, unpack(ARGV, first_notice))
  make_delivery_due(due, parked, change.notify)
end
local expires_at = change.expires_at
for _, key in ipairs({record, log, moves}) do
  if expires_at then redis.call('PEXPIREAT', key, expires_at) else redis.call('PERSIST', key) end
end
if has_outbox then redis.call('PEXPIREAT', outbox, change.outbox_expires_at) end

-- The operator's lists, whose keys are given only if the table is new or has ended.
if change.shelf == 'open' then
  redis.call('ZADD', open, change.listed_at, change.table_id)
elseif change.shelf then
  local id = change.table_id
  redis.call('ZREM', open, id)
  redis.call('ZADD', change.shelf == 'finished' and finished or abandoned, change.listed_at, id)
  if expires_at then redis.call('ZADD', expiring, expires_at, id) else redis.call('ZREM', expiring, id) end
  local expired = redis.call('ZRANGE', expiring, '-inf', now, 'BYSCORE', 'LIMIT', 0, 10)
  for _, list in ipairs(expired[1] and {finished, abandoned, expiring} or {}) do
    redis.call('ZREM', list, unpack(expired))
  end
end

for member, at in pairs(change.work) do
  if at == '' then redis.call('ZREM', due, member) else redis.call('ZADD', due, at, member) end
  redis.call('HDEL', attempts, member)
  redis.call('ZREM', parked, member)
end
for member, line in pairs(change.lines) do
  if line == '' then redis.call('HDEL', causes, member) else redis.call('HSET', causes, member, line) end
end
redis.call(change.is_running and 'SADD' or 'SREM', running, change.table_id)
for channel, message in pairs(change.wake) do wake(channel, message) end
return reply
