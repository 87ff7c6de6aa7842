#!lua flags=allow-oom
-- Closes an account that is being erased, so that nothing new comes to name it.
if redis.call('EXISTS', KEYS[1]) == 0 then return false end
redis.call('HSET', KEYS[1], 'closed', 1)
return redis.call('HINCRBY', KEYS[1], 'revision', 1)
