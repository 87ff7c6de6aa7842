#!lua flags=allow-oom
-- Starts a receiver's pause, unless a longer one is running.
local pause, receiver, milliseconds = KEYS[1], ARGV[1], ARGV[2]
if redis.call('GET', pause) ~= receiver or redis.call('PTTL', pause) < tonumber(milliseconds) then
  redis.call('SET', pause, receiver, 'PX', milliseconds)
end
