#!lua flags=allow-oom
-- Stores a try that is new, or is at one of the earlier stages given, unless its player is going.
local player, tries = unpack(KEYS)
local field, new, lifetime = unpack(ARGV)

if redis.call('EXISTS', player) == 0 or redis.call('HEXISTS', player, 'closed') == 1 then return end
local stored = redis.call('HGET', tries, field)
local may_write = not stored
for index = 4, #ARGV do may_write = may_write or stored == ARGV[index] end
if may_write then
  redis.call('HSET', tries, field, new)
  redis.call('PEXPIRE', tries, lifetime)
end
