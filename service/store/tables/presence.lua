#!lua flags=allow-oom
-- Renews or, with no lifetime, ends one connection's presence in a seat.
local presence = KEYS[1]
local channel, seat, connection, lifetime = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4])

local function is_online()
  for _, member in ipairs(redis.call('ZRANGE', presence, 0, -1)) do
    if string.match(member, '^%d+') == seat then return true end
  end
  return false
end

skip_disk()
redis.call('ZREMRANGEBYSCORE', presence, '-inf', now)
local was_online = is_online()
if lifetime > 0 then
  redis.call('ZADD', presence, now + lifetime, seat .. ':' .. connection)
  redis.call('PEXPIRE', presence, lifetime)
else
  redis.call('ZREM', presence, seat .. ':' .. connection)
end
if is_online() ~= was_online then wake(channel, 'presence') end
