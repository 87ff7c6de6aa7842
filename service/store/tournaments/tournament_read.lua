#!lua flags=no-writes
-- Returns the id of a tournament's latest commit, and unless the reader has that one, all of it.
local head = redis.call('HGET', KEYS[1], 'head')
if not head then return {} end
if head == ARGV[1] then return {head} end
return {head, redis.call('HGETALL', KEYS[1]), redis.call('HGETALL', KEYS[2]), redis.call('HGETALL', KEYS[3])}
