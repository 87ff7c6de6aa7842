#!lua flags=allow-oom
-- Puts a table's compact form in the place of its lists, unless it has changed since it was read.
local record, log, moves = unpack(KEYS)
local head, table_record, history, version = unpack(ARGV)

local fields = redis.call('HMGET', record, 'head', 'packed')
if fields[2] then return 1 end
if fields[1] ~= head then return 0 end
redis.call('HSET', record, 'record', table_record, 'history', history, 'packed', version)
for _, field in ipairs(redis.call('HKEYS', record)) do
  if field:sub(1, 4) == 'hint' then redis.call('HDEL', record, field) end
end
redis.call('DEL', log, moves)
return 1
