-- Announces an entry's expiry, once for the fleet.
-- KEYS: the entry
-- ARGV: 1 the channel; 2 what the listeners want; 3 the shadow's key
-- Result: the ms that the entry has left, or -1 if there is no need to look again
-- Needs: shadows.lua

local _, present = readEntry()
if present then
  return redis.call('PTTL', entry)
end
settleShadow(ARGV[3], ARGV[1], ARGV[2])
return -1
