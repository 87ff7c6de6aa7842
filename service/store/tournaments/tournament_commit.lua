#!lua
-- Changes a tournament, with its webhooks and its due work, if each field is as it was read.
-- Returns 1, or 0 if one was not, or -1 if it has no room for another entrant.
local record, entrants, results, outbox, due, _, parked = unpack(KEYS)
local terms, head = cjson.decode(ARGV[1]), ARGV[2]

-- Each write is four arguments: the number of a key, a field, its old value and its new one.
local first_notice = 3 + 4 * terms.writes
local added = 0
for i = 3, first_notice - 1, 4 do
  local key, old = KEYS[tonumber(ARGV[i])], ARGV[i + 2]
  if (redis.call('HGET', key, ARGV[i + 1]) or '') ~= old then return 0 end
  if key == entrants and old == '' then added = added + 1 end
end
if added > 0 and redis.call('HLEN', entrants) + added > terms.most_entrants then return -1 end

for i = 3, first_notice - 1, 4 do
  local key, field, new = KEYS[tonumber(ARGV[i])], ARGV[i + 1], ARGV[i + 3]
  if new == '' then
    redis.call('HDEL', key, field)
  elseif new ~= ARGV[i + 2] then
    redis.call('HSET', key, field, new)
  end
end
redis.call('HSET', record, 'head', head)
if terms.closes_round then redis.call('DEL', results) end
if terms.expires_at ~= '' then
  for _, key in ipairs({record, entrants, results}) do redis.call('PEXPIREAT', key, terms.expires_at) end
end

local is_round_over = terms.tables > 0 and redis.call('HLEN', results) >= terms.tables
local wakes = terms.calls_director or is_round_over
if wakes then
  redis.call('ZADD', due, now, terms.direct)
  redis.call('ZREM', parked, terms.direct)
end
if #ARGV >= first_notice then
  redis.call('RPUSH', outbox, unpack(ARGV, first_notice))
  redis.call('PEXPIRE', outbox, terms.outbox_ms)
  make_delivery_due(due, parked, terms.notify)
  wakes = true
end
if wakes then wake(terms.work_channel, string.format('%d:%d', terms.partition, now)) end
wake(record, terms.message)
return 1
