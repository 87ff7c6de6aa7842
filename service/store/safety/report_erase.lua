#!lua flags=allow-oom
-- Deletes a report about a player, or takes them off one that they made.
local report, open, closed, own_list = unpack(KEYS)
local id, player = ARGV[1], ARGV[2]

if redis.call('HGET', report, 'player_id') == player then
  redis.call('DEL', report)
  redis.call('ZREM', open, id)
  redis.call('ZREM', closed, id)
else
  redis.call('HDEL', report, 'reporter_id')
end
redis.call('ZREM', own_list, id)
