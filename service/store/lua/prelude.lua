-- Placed before every script.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

-- For writes that a restart may forget: kept out of the append-only file, they wait for no disk.
local function skip_disk() redis.set_repl(redis.REPL_REPLICA) end
