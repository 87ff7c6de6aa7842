-- Takes the place of wake_plain.lua on a Cluster, and keeps a partition's messages on its shard.
local function wake(channel, message)
  if channel == 'sm:work' then channel = 'sm:{' .. string.match(message, '^%d+') .. '}:work' end
  redis.call(string.match(channel, '^sm:{%d+}') and 'SPUBLISH' or 'PUBLISH', channel, message)
end
