#!lua flags=allow-oom
-- Replaces the entry with this id, or with no new entry removes it, and drops the oldest entries.
local log, id, entry = KEYS[1], ARGV[1], ARGV[2]
local kept_for, most = tonumber(ARGV[3]), tonumber(ARGV[4])

redis.call('ZREMRANGEBYLEX', log, '[' .. id .. ' ', '(' .. id .. '!')
if entry == '' then return end
redis.call('ZADD', log, 0, id .. ' ' .. entry)
redis.call('ZREMRANGEBYLEX', log, '-', string.format('(%014d', math.max(0, now - kept_for)))
if most > 0 then redis.call('ZREMRANGEBYRANK', log, 0, -most - 1) end
redis.call('PEXPIRE', log, kept_for)
