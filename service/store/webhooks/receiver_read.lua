#!lua flags=no-writes
-- Whether this receiver has said that it is gone, and how much is left of the pause it asked for.
local gone, pause, receiver = KEYS[1], KEYS[2], ARGV[1]
return {
  redis.call('GET', gone) == receiver and 1 or 0,
  redis.call('GET', pause) == receiver and redis.call('PTTL', pause) or 0,
}
