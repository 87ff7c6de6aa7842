#!lua flags=no-writes
-- Returns what pairing must know of a player, or nothing if they are gone or are being erased.
local player, blocks = unpack(KEYS)

local fields = redis.call('HMGET', player, 'name', 'program', 'closed', 'ban')
if not fields[1] or fields[3] then return {} end
return {fields[1], fields[2] or '', fields[4] and 1 or 0, redis.call('ZRANGE', blocks, 0, -1)}
