#!lua flags=no-writes
-- A table, who is online at it, whether a request is known to it, and some of its log.
local record, log, presence = unpack(KEYS)
local request, after, count = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])

local fields = redis.call('HMGET', record, 'head', 'record', request)
if not fields[1] then return {now} end
local entries = count > 0 and stretch(record, log, after, after + count) or {'', {}}
local online = redis.call('ZRANGE', presence, now, '+inf', 'BYSCORE')
return {now, fields[1], fields[2], online, fields[3] or '', entries}
