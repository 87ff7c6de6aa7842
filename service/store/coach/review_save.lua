#!lua
-- Stores a review's next step, unless another worker has moved it on or the table is gone.
local record, field, old, new = KEYS[1], unpack(ARGV)

local stored = redis.call('HGET', record, field)
if stored == old then redis.call('HSET', record, field, new) end
return (stored == old or stored == new) and 1 or 0
