#!lua flags=allow-oom
-- Renews a member of a set that lapses: a subscription's place, or its presence in a seat.
-- Gives 0 if there is more to do: the member has lapsed, or the token, if one is named, needs
-- player_authenticate.lua to refuse or renew it.
local members, member, lifetime = KEYS[1], ARGV[1], tonumber(ARGV[2])
local player, token, token_lifetime = KEYS[2], ARGV[3], tonumber(ARGV[4])

if player then
  local lapses_at, ban = unpack(redis.call('HMGET', player, token, 'ban'))
  if ban or tonumber(lapses_at or 0) < now + token_lifetime then return 0 end
end
if tonumber(redis.call('ZSCORE', members, member) or 0) <= now then return 0 end
skip_disk()
redis.call('ZADD', members, now + lifetime, member)
redis.call('PEXPIRE', members, lifetime)
return 1
