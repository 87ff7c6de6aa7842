#!lua
-- Signs in another device. Beyond the most allowed, the one unused for longest is signed out.
-- The answer for a banned player is 0.
-- `source` is the field of the identity that signs it in, or of the device that made its link code.
-- A link code also gives the count of revocations at its making.
local player, token, lifetime, most = KEYS[1], ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])
local source, revocations = ARGV[4], ARGV[5]

local fields = redis.call('HGETALL', player)
if #fields == 0 then return false end
if redis.call('HEXISTS', player, 'ban') == 1 then return 0 end
local is_unrevoked = revocations == (redis.call('HGET', player, 'revocations') or '0')
if source and not is_unrevoked and redis.call('HEXISTS', player, source) == 0 then return false end
local others, stalest, stalest_at = 0, nil, math.huge
for i = 1, #fields, 2 do
  if string.sub(fields[i], 1, 6) == 'token:' and fields[i] ~= token then
    others = others + 1
    local lapses_at = tonumber(fields[i + 1])
    if lapses_at < stalest_at then stalest, stalest_at = fields[i], lapses_at end
  end
end
if others >= most then
  redis.call('HDEL', player, stalest, 'since:' .. string.sub(stalest, 7), 'source:' .. stalest)
end
if source and not revocations then redis.call('HSET', player, 'source:' .. token, source) end
redis.call('HSET', player, token, now + lifetime, 'since:' .. string.sub(token, 7), now)
for _, key in ipairs(KEYS) do redis.call('PEXPIRE', key, lifetime, 'GT') end
return {others >= most and 1 or 0, redis.call('HMGET', player, 'name', 'program')}
