#!lua
-- Queues work for a given time, or for now unless it is queued already.
local due, _, parked, causes = unpack(KEYS)
local member, at, line, takes_over, channel, partition = unpack(ARGV)

local score = tonumber(redis.call('ZSCORE', due, member))
if line ~= '' and (not score or takes_over == '1') and redis.call('HGET', causes, member) ~= line then
  redis.call('HSET', causes, member, line)
  -- If it waits in another line, it joins this one too.
  if at == '' and score and score < 0 then at = -score end
end
if at == '' and score then return end
if at == '' then at = now end
redis.call('ZADD', due, at, member)
redis.call('ZREM', parked, member)
wake(channel, string.format('%s:%d', partition, at))
