#!lua flags=allow-oom
-- Leaves a mark that outlasts a player's erasure, if they are banned and have an identity.
local player, mark = unpack(KEYS)

local ban, identities = unpack(redis.call('HMGET', player, 'ban', 'identities'))
if ban and identities then redis.call('SET', mark, 1, 'PX', ARGV[1]) end
