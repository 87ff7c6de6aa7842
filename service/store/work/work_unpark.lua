#!lua
local due, parked = KEYS[1], KEYS[3]

local members = redis.call('ZRANGE', parked, 0, -1)
for _, member in ipairs(members) do redis.call('ZADD', due, 'NX', now, member) end
redis.call('DEL', parked)
return #members
