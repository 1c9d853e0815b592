-- Gives an entry that was read a new life. That invalidates every near copy, so one that is close enough is kept.
-- KEYS: the entry
-- ARGV: 1 the life in ms (or 0, FOREVER); 2 the least life that is close enough; 3 the ceiling's key, or '';
--       if anyone listens: 4 the channel; 5 what they want; 6 the shadow's key
-- Result: 0 the life was left as it is; 1 it was changed; 2 it was left, and no read can lengthen it
-- Needs: shadows.lua

local life, least, channel, audience, shadow = tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[4], ARGV[5], ARGV[6]
local stored, present = readEntry()
if not present then
  return 1
end

local left = redis.call('PTTL', entry)
if ARGV[3] ~= '' and left ~= FOREVER then
  -- The read keeps Redis from evicting the ceiling of an entry that is in use. Without one, the entry's end stays.
  local ceiling = type(redis.pcall('GETEX', ARGV[3])) == 'string' and redis.call('PTTL', ARGV[3]) or left
  if ceiling < life then
    if math.abs(ceiling - left) <= 5 then
      return 2
    end
    life, least = ceiling, ceiling
  end
end
if life ~= 0 and left >= least and left <= life then
  return 0
end

if life == FOREVER then
  redis.call('PERSIST', entry)
else
  redis.call('PEXPIRE', entry, whole(life))
end
if channel and wants(audience, EXPIRY) then
  castShadow(shadow, audience, life ~= 0 and stored or '')
  if life == 0 then
    publish(channel, audience, 'E', NOBODY, '', stored)
  end
end
return 1
