#!lua
-- Signs in another device. Beyond the most allowed, the one unused for longest is signed out.
-- The answer for a banned player is 0.
local player, token, lifetime, most = KEYS[1], ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])

local fields = redis.call('HGETALL', player)
if #fields == 0 then return false end
if redis.call('HEXISTS', player, 'ban') == 1 then return 0 end
local others, stalest, stalest_at = 0, nil, math.huge
for i = 1, #fields, 2 do
  if string.sub(fields[i], 1, 6) == 'token:' and fields[i] ~= token then
    others = others + 1
    local lapses_at = tonumber(fields[i + 1])
    if lapses_at < stalest_at then stalest, stalest_at = fields[i], lapses_at end
  end
end
if others >= most then redis.call('HDEL', player, stalest, 'since:' .. string.sub(stalest, 7)) end
redis.call('HSET', player, token, now + lifetime, 'since:' .. string.sub(token, 7), now)
for _, key in ipairs(KEYS) do redis.call('PEXPIRE', key, lifetime, 'GT') end
return {others >= most and 1 or 0, redis.call('HMGET', player, 'name', 'program')}
