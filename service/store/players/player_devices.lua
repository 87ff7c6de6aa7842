#!lua flags=no-writes
-- Lists each token that still works: its digest, when it was given if that is known, and its lapse.
local player, devices = KEYS[1], {}

local fields = redis.call('HGETALL', player)
for i = 1, #fields, 2 do
  local digest = string.match(fields[i], '^token:(.+)')
  if digest and tonumber(fields[i + 1]) > now then
    local since = tonumber(redis.call('HGET', player, 'since:' .. digest)) or false
    table.insert(devices, {digest, since, tonumber(fields[i + 1])})
  end
end
return devices
