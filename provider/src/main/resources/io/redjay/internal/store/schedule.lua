-- The expiry index: says when to look at an entry. It may be early, since the entry's shadow has the last word.
-- KEYS: the index
-- ARGV: 1 how many due entries to take out; then pairs of an entry's key and the ms until it is due
-- Result: the keys that were taken out

local index, limit = KEYS[1], tonumber(ARGV[1])
for i = 2, #ARGV, 2 do
  redis.call('ZADD', index, 'LT', now + ARGV[i + 1], ARGV[i])
end
if #ARGV > 1 then
  -- An index that nobody sweeps any more must not stay for ever.
  local last = redis.call('ZRANGE', index, -1, -1, 'WITHSCORES')[2]
  redis.call('PEXPIREAT', index, string.format('%d', math.max(now, last) + 600000))
end

local due = limit > 0 and redis.call('ZRANGE', index, '-inf', now - 1, 'BYSCORE', 'LIMIT', 0, limit) or {}
if #due > 0 then
  redis.call('ZREM', index, unpack(due))
end
return due
