#!lua flags=allow-oom
-- Removes a device or an identity, with all that came of it: the identities that a device attached,
-- and the devices that an identity signed in. Returns the identities that went, or false if nothing did.
-- `asker` is the token of the device that asks. It keeps the identity by which it signed in.
local player, kind, id, asker = KEYS[1], unpack(ARGV)

local held, flat = {}, redis.call('HGETALL', player)
for i = 1, #flat, 2 do held[flat[i]] = flat[i + 1] end
if not held[asker] then return false end
local function source_of(field) return held['source:' .. field] end

local doomed, detached = {}, {}
for field in pairs(held) do
  if string.sub(field, 1, #kind + 1 + #id) == kind .. ':' .. id then table.insert(doomed, field) end
end
if #doomed == 0 then return false end

while #doomed > 0 do
  local field = table.remove(doomed)
  local identity = string.match(field, '^identity:(.+)')
  if identity then table.insert(detached, identity) end
  if identity and held[field] ~= '' and redis.call('HINCRBY', player, 'identities', -1) == 0 then
    redis.call('HDEL', player, 'identities')
  end
  redis.call('HDEL', player, field, 'source:' .. field, (string.gsub(field, '^token:', 'since:')))
  held[field] = nil
  -- A device that signs itself out has not been lost, so what it attached stays.
  for other in pairs(field == asker and {} or held) do
    if source_of(other) == field and other ~= asker and other ~= source_of(asker) then
      table.insert(doomed, other)
    end
  end
end
redis.call('HINCRBY', player, 'revocations', 1)
return detached
