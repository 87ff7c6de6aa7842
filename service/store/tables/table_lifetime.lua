#!lua flags=allow-oom
-- Gives a table another time of expiry, or with '' none, unless it has changed since it was read.
-- A table whose life is cut short gets some notice, so that a mistaken setting can be undone.
local record, head, expires_at, notice = KEYS[1], ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])

if redis.call('HGET', record, 'head') ~= head then return end
local before = redis.call('PEXPIRETIME', record)
local earliest = math.min(before < 0 and math.huge or before, now + notice)
for _, key in ipairs(KEYS) do
  if expires_at then
    redis.call('PEXPIREAT', key, string.format('%d', math.max(expires_at, earliest)))
  else
    redis.call('PERSIST', key)
  end
end
