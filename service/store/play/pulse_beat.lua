#!lua
-- Notes that a move could be stored now, and records the silence before if it was an outage.
-- With no flags, Redis refuses this wherever it would refuse a commit.
local pulse, outages = unpack(KEYS)
local rules = cjson.decode(ARGV[1])

local last, saved = unpack(redis.call('HMGET', pulse, 'last', 'saved'))
local start, silence = last, last and now - last or 0
local was_outage = silence > rules.longest_silence
if was_outage then
  local finish = now + math.min(math.max(silence, rules.least_grace), rules.most_grace)
  local earlier_start, earlier_finish = string.match(
    redis.call('LINDEX', outages, -1) or '', '(%d+):(%d+)')
  if earlier_finish and tonumber(earlier_finish) >= tonumber(last) then
    redis.call('RPOP', outages)
    start, finish = earlier_start, math.max(finish, earlier_finish)
  end
  redis.call('RPUSH', outages, string.format('%d:%d', start, finish))
  redis.call('LTRIM', outages, -rules.outages_kept, -1)
end

if was_outage or not saved or math.abs(now - saved) >= rules.save_every then
  redis.call('HSET', pulse, 'last', now, 'saved', now)
  redis.call('PEXPIRE', pulse, rules.lifetime)
  redis.call('PEXPIRE', outages, rules.lifetime)
else
  skip_disk()
  redis.call('HSET', pulse, 'last', now)
end
