-- Gives an entry that was read a new life. That invalidates every near copy, so one that is close enough is kept.
-- KEYS: the entry
-- ARGV: 1 the life in ms (or 0, FOREVER); 2 the least life that is close enough; 3 the ceiling's key, or '';
--       if anyone listens: 4 the channel; 5 what they want; 6 the shadow's key
-- Result: 1 if the ceiling cut the life short, else 0

local life, least, channel, audience, shadow = tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[4], ARGV[5], ARGV[6]
local stored, present = readEntry()
if not present then
  return 0
end

local capped = false
local ceiling = ARGV[3] ~= '' and redis.pcall('PTTL', ARGV[3])
if type(ceiling) == 'number' and ceiling >= 0 and ceiling < life then
  life, least, capped = ceiling, ceiling - 5, true
end

local left = redis.call('PTTL', entry)
if left >= least and left <= life + (capped and 5 or 0) and life ~= 0 then
  return capped and 1 or 0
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
return capped and 1 or 0
