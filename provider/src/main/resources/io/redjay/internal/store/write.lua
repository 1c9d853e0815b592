-- Stores or removes an entry if a guard holds, and tells the listeners.
-- KEYS: the entry
-- ARGV: 1 guard (any, absent, present, same, stamp); 2 the bytes or the stamp; 3 the value, or '' to remove;
--       4, 5 the life in ms for a new and for an existing entry (or 0, FOREVER, KEEP); 6 '1' to get the prior value;
--       7 the lock's key, or '' to pass it by; 8 our lock token, or ''; 9, 10 the ceiling's key and life, or '';
--       11 the grace period in ms, or '';
--       if anyone listens: 12 the channel; 13 what they want; 14 the shadow's key; 15 the event's origin
-- Result: a status, or {status, prior bytes or nil}: 0 done, was absent; 1 done, was present; 2 the guard failed;
--       3 the guard failed although we hold the lock; 4 the lock is not ours
-- Needs: side.lua
-- Needs: entry.lua

local guard, value, token, channel = ARGV[1], ARGV[3], ARGV[8], ARGV[12]

local holdsLock = false
if ARGV[7] ~= '' then
  local lock = redis.pcall('GETEX', ARGV[7])
  holdsLock = token ~= '' and type(lock) == 'string' and string.sub(lock, 1, #token) == token
  if not holdsLock and (type(lock) == 'string' or (token ~= '' and not lock)) then
    return 4
  end
end

local grace = ARGV[11] ~= '' and tonumber(ARGV[11])
local stored, present = readEntry(guard ~= 'stamp' and grace)
if (guard == 'absent' and present) or (guard == 'present' and not present)
    or (guard == 'same' and stored ~= ARGV[2])
    or (guard == 'stamp' and not (present and stampOf(stored) == ARGV[2])) then
  return {holdsLock and 3 or 2, stored}
end

local audience, shadow, origin = ARGV[13], ARGV[14], ARGV[15]
local shadowed = channel and wants(audience, EXPIRY)
if shadowed and not present then
  settleShadow(shadow, channel, audience, grace)
end

local life = present and ARGV[5] or ARGV[4]
local kept = value ~= '' and life ~= '0'
if not kept then
  redis.call('UNLINK', entry)
elseif tonumber(life) == FOREVER then
  redis.call('SET', entry, value)
elseif tonumber(life) == KEEP then
  redis.call('SET', entry, value, 'KEEPTTL')
else
  redis.call('SET', entry, value, 'PX', life)
end
if kept and ARGV[9] ~= '' then
  setSide(ARGV[9], '', ARGV[10])
end

if channel then
  if present then
    publish(channel, audience, value == '' and 'R' or 'U', origin, value, stored)
  elseif kept then
    publish(channel, audience, 'C', origin, value, '')
  end
  if shadowed then
    castShadow(shadow, audience, kept and value or '')
    if present and value ~= '' and not kept then
      publish(channel, audience, 'E', NOBODY, '', value)
    end
  end
end
if present and ARGV[6] == '1' then
  return {1, stored}
end
return present and 1 or 0
