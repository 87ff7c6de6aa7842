#!lua
-- Notes that a seat's review is wanted, unless the table is gone.
local record, field, blank = KEYS[1], unpack(ARGV)

if redis.call('HEXISTS', record, 'head') == 1 then redis.call('HSETNX', record, field, blank) end
