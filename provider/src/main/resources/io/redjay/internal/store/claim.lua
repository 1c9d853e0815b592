-- Takes the load lease of an entry that is absent.
-- KEYS: the entry
-- ARGV: 1 our placeholder; 2 its life in ms; 3 the placeholder that we have waited for, or '';
--       4, optional: bytes that we may displace
-- Result: {the bytes now stored, their life in ms}. The closing read starts tracking, by which a waiter is woken.

local stored, present = readEntry()
-- A load that found nothing answers those who waited for it. Anyone else loads again.
local finished = stored and not present and string.sub(stored, -1) == '!' and stored ~= ARGV[3] .. '!'
if not stored or finished or stored == ARGV[4] then
  stored = ARGV[1]
  redis.call('SET', entry, stored, 'PX', ARGV[2])
  return {stored, 0}
end
return {stored, present and 0 or redis.call('PTTL', entry)}
