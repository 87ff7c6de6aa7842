#!lua flags=allow-oom
-- Puts a table in a player's list of all tables, at or just after a time, unless it is there.
local player, all, table_id, score = KEYS[1], KEYS[2], ARGV[1], tonumber(ARGV[2])

local lifetime = redis.call('PTTL', player)
if lifetime < 0 or redis.call('ZSCORE', all, table_id) then return end
while redis.call('ZCOUNT', all, score, score) > 0 do score = score + 1 end
redis.call('ZADD', all, score, table_id)
redis.call('PEXPIRE', all, lifetime)
