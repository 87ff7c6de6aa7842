#!lua flags=allow-oom
-- A leaky bucket that holds a period's allowance. The key is the time at which it will be empty.
-- Gives the milliseconds to wait, or 0. A forced cost is charged even when the bucket is full.
local period = 1000 * ARGV[4]
local bucket, interval, cost, is_forced = KEYS[1], period / ARGV[1], tonumber(ARGV[2]), ARGV[3] == '1'

skip_disk()
local empty_at = math.max(now, tonumber(redis.call('GET', bucket) or 0))
local wait = math.max(0, math.floor(empty_at + interval - period - now))
if cost > 0 and (wait == 0 or is_forced) then
  empty_at = empty_at + cost * interval
  -- An expiry does reach the disk, so the key outlasts the pause between two moves.
  redis.call('SET', bucket, string.format('%.3f', empty_at), 'PXAT', math.ceil(empty_at) + 600000)
end
return wait
