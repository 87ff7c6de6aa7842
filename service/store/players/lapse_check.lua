#!lua flags=no-writes
-- Gives the milliseconds for which a player is sure not to lapse: 0 if they have, or are closed.
-- An account may lose its identities, so it too is looked at again after a guest's lifetime.
local player, lifetime = KEYS[1], tonumber(ARGV[1])

local used_until, identities, closed = unpack(
  redis.call('HMGET', player, 'used_until', 'identities', 'closed'))
if closed then return 0 end
if tonumber(identities or 0) > 0 then return lifetime end
local fields, lapses_at = redis.call('HGETALL', player), tonumber(used_until or 0)
for i = 1, #fields, 2 do
  if string.sub(fields[i], 1, 6) == 'token:' then
    lapses_at = math.max(lapses_at, tonumber(fields[i + 1]))
  end
end
return math.max(0, lapses_at - now)
