#!lua
local link, player_id, valid_for, kept_for, maker, revocations = KEYS[1], unpack(ARGV)

if redis.call('EXISTS', link) == 0 then
  redis.call('HSET', link, 'player', player_id, 'expires_at', now + valid_for)
  redis.call('HSET', link, 'maker', maker, 'revocations', revocations)
  redis.call('PEXPIRE', link, kept_for)
end
return redis.call('HMGET', link, 'player', 'expires_at')
