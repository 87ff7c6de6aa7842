-- Placed before a script that calls `wake`. On a Cluster this message goes to every shard.
local function wake(channel, message) redis.call('PUBLISH', channel, message) end
