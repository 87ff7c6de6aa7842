#!lua flags=allow-oom
-- Puts a player on one of a day's two boards. A board whose time is past goes at once.
local board, other = unpack(KEYS)
local player, order, forgotten_at = unpack(ARGV)

redis.call('ZREM', other, player)
redis.call('ZADD', board, order, player)
redis.call('PEXPIREAT', board, forgotten_at)
