-- The expiry index: says when to look at an entry. It may be early, since the entry's shadow has the last word.
-- An entry that a sweeper has taken stays in the index, due again a little later, in case that sweeper dies.
-- Half a millisecond in its score marks it as taken.
-- KEYS: the index
-- ARGV: 1 how many due entries to take; then pairs of an entry's key and the ms until it is due, or -1 for a
--       taken entry that is done with
-- Result: the keys that were taken
-- Needs: clock.lua

local index, limit = KEYS[1], tonumber(ARGV[1])
for i = 2, #ARGV, 2 do
  local key, life = ARGV[i], tonumber(ARGV[i + 1])
  local score = tonumber(redis.call('ZSCORE', index, key))
  local taken = score and score % 1 ~= 0
  if life < 0 then
    if taken then
      redis.call('ZREM', index, key)
    end
  elseif not score or taken or now + life < score then
    redis.call('ZADD', index, string.format('%d', now + life), key)
  end
end

-- An index that nobody sweeps any more must not stay for ever.
local last = #ARGV > 1 and redis.call('ZRANGE', index, -1, -1, 'WITHSCORES')[2]
if last then
  redis.call('PEXPIREAT', index, string.format('%d', math.max(now, last) + 600000))
end

local due = limit > 0 and redis.call('ZRANGE', index, '-inf', now - 1, 'BYSCORE', 'LIMIT', 0, limit) or {}
for _, key in ipairs(due) do
  redis.call('ZADD', index, string.format('%d.5', now + 3000), key)
end
return due
