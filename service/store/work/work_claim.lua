#!lua flags=allow-oom
-- Claims due work of the kinds that this worker knows, and tells when to look again.
-- Claiming only postpones work, so the work of a dead worker comes due again.
-- Work that no person waits for is due on a half millisecond, and has a quota of its own.
local due, attempts = KEYS[1], KEYS[2]
local most, lease_of_kind = tonumber(ARGV[1]), cjson.decode(ARGV[2])
local most_unattended = tonumber(ARGV[3])
-- The other arguments are tables whose game or version this worker does not know.
local is_stranger = {}
for i = 4, #ARGV do is_stranger[ARGV[i]] = true end

local claims, passed_over, left_unattended = {}, 0, 0
while #claims < most do
  local found = redis.call(
    'ZRANGE', due, '-inf', now, 'BYSCORE', 'LIMIT', passed_over, 64, 'WITHSCORES')
  if #found == 0 then break end
  for i = 1, #found, 2 do
    if #claims == most then break end
    local member, unattended = found[i], math.ceil(tonumber(found[i + 1]) % 1)
    local lease = lease_of_kind[string.match(member, ':(.*)')]
    if not lease or is_stranger[string.match(member, '^[^:]*')] then
      passed_over = passed_over + 1
    elseif unattended > most_unattended then
      passed_over, left_unattended = passed_over + 1, 1
    else
      most_unattended = most_unattended - unattended
      redis.call('ZADD', due, now + lease - unattended / 2, member)
      claims[#claims + 1] = {member, redis.call('HINCRBY', attempts, member, 1), unattended}
    end
  end
end
local soonest = redis.call('ZRANGE', due, passed_over, passed_over, 'WITHSCORES')[2]
return {now, claims, soonest and math.ceil(tonumber(soonest)) or 0, left_unattended}
