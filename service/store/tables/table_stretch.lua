#!lua flags=no-writes
-- Some of a table's log or of its moves, as `stretch` gives it.
local record, list = unpack(KEYS)

return stretch(record, list, tonumber(ARGV[1]), tonumber(ARGV[2]))
