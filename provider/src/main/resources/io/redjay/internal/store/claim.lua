-- Takes the load lease of an entry that is absent.
-- A placeholder ends with "!" once its load has found nothing, and with "?" if it took the place of such a one.
-- KEYS: the entry
-- ARGV: 1 our placeholder; 2 its life in ms; 3 '1' if we have been waiting for a load; 4 bytes that we may displace;
--       5 the length from which a value is not returned; 6 the grace period in ms, or ''
-- Result: {the bytes now stored, or nil for a long value; their life in ms}. For another's placeholder, the closing
--       read starts tracking, by which the waiter is woken.
-- Needs: entry.lua

local stored, present = readEntry(tonumber(ARGV[6]))
-- A load that found nothing answers those who waited for it. Anyone else loads again.
local finished = stored and not present and string.sub(stored, -1) == '!'
-- A lookup's caller may never come back, so nobody waits for it.
local lookup = stored and string.sub(stored, 1, 16) == '\0loading:lookup:'
if not stored or stored == ARGV[4] or lookup or (finished and ARGV[3] == '') then
  stored = ARGV[1] .. (finished and '?' or '')
  redis.call('SET', entry, stored, 'PX', ARGV[2])
  return {stored, 0}
end
if present then
  return {#stored < tonumber(ARGV[5]) and stored, 0}
end
return {stored, redis.call('PTTL', entry)}
