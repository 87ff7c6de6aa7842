#!lua flags=allow-oom
-- Lists a table, and if it has ended notes when its entry is to go.
local record, shelf, expiring = unpack(KEYS)
local id, listed_at, has_ended = ARGV[1], ARGV[2], ARGV[3] == '1'

local expires_at = redis.call('PEXPIRETIME', record)
if expires_at == -2 then return end
redis.call('ZADD', shelf, listed_at, id)
-- Release 1.1 gave the whole list a lifetime.
redis.call('PERSIST', shelf)
if has_ended and expires_at > 0 then
  redis.call('ZADD', expiring, string.format('%d', expires_at), id)
elseif has_ended then
  redis.call('ZREM', expiring, id)
end
