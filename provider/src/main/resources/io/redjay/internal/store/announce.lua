-- Records that a manager listens to a cache, and sums up what all listeners want in the key that writers track.
-- KEYS: the audience
-- ARGV: 1 the key of the listeners' hash, in the same slot; 2 our id; 3 what we want, or 0 to leave;
--       4 how long that holds, in ms
-- Result: nil
-- Needs: side.lua
-- Needs: clock.lua

local listeners, id, wanted, hold = ARGV[1], ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4])
local before = redis.call('GET', KEYS[1])
local audience = wanted

-- The hash is out of reach while its slot migrates. Until then the audience can only grow.
local all = redis.pcall('HGETALL', listeners)
if all.err or (onTarget and #all == 0) then
  audience = bit.bor(audience, tonumber(before) or 0)
else
  for i = 1, #all, 2 do
    local theirs, deadline = string.match(all[i + 1], '(%d+) (%d+)')
    if all[i] == id or tonumber(deadline) <= now then
      redis.pcall('HDEL', listeners, all[i])
    else
      audience = bit.bor(audience, tonumber(theirs))
    end
  end
  if wanted ~= 0 then
    redis.pcall('HSET', listeners, id, string.format('%d %d', wanted, now + hold))
    redis.pcall('PEXPIRE', listeners, hold)
  end
end

-- Each change invalidates every writer's copy, so the key gets a life that most renewals can leave alone.
if audience == 0 then
  redis.call('DEL', KEYS[1])
elseif tonumber(before) ~= audience or redis.call('PTTL', KEYS[1]) < hold then
  redis.call('SET', KEYS[1], audience, 'PX', 2 * hold)
end
