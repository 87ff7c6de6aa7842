#!lua
-- A code works once, but the request that used it may be repeated while the code is valid.
local link, request = KEYS[1], ARGV[1]

local fields = redis.call('HMGET', link, 'player', 'expires_at', 'used_by', 'maker', 'revocations')
if not fields[1] or tonumber(fields[2]) <= now or (fields[3] or request) ~= request then
  return false
end
redis.call('HSET', link, 'used_by', request)
-- A repeat may come from the very device that was revoked, so the maker does not vouch for it.
return {fields[1], not fields[3] and fields[4] or '', fields[5] or '0'}
