-- Records that a manager listens to a cache, and sums up all listeners in the key that writers track.
-- KEYS: the audience
-- ARGV: 1 the key of the listeners' hash, in the same slot; 2 our id; 3 what we want, or 0 to leave;
--       4 how long that holds, in ms; 5 the roster: 'none', 'new', or 'same' unless its members have changed
-- Result: {the audience, 1 if the last one had left us out or else 0}
-- Needs: side.lua
-- Needs: clock.lua
local listeners, id, wanted, hold = ARGV[1], ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4])
local WISHES, MEMBERS, SERIALS = 8, 1024, 262144
local before = tonumber(redis.call('GET', KEYS[1])) or 0
local membersBefore, serial = math.floor(before / WISHES) % MEMBERS, math.floor(before / (WISHES * MEMBERS))
local wishes, members, leftOut = wanted, 0, false

-- The hash is out of reach while its slot migrates. Until then the wishes can only grow, and there is no roster.
local all = redis.pcall('HGETALL', listeners)
if all.err or (onTarget and #all == 0) then
  wishes = bit.bor(wishes, before % WISHES)
else
  leftOut = membersBefore > 0
  for i = 1, #all, 2 do
    local theirs, deadline = string.match(all[i + 1], '(%d+) (%d+)')
    if all[i] == id then
      leftOut = before == 0 or string.sub(all[i + 1], -1) == '!'
    elseif tonumber(deadline) <= now then
      redis.pcall('HDEL', listeners, all[i])
    else
      wishes = bit.bor(wishes, tonumber(theirs))
      members = members + 1
      -- The audience has been evicted, which this listener may never see for itself.
      if before == 0 then
        redis.pcall('HSET', listeners, all[i], theirs .. ' ' .. deadline .. '!')
      end
    end
  end
  if wanted == 0 then
    redis.pcall('HDEL', listeners, id)
  else
    redis.pcall('HSET', listeners, id, string.format('%d %d', wanted, now + hold))
    redis.pcall('PEXPIRE', listeners, hold)
    members = members + 1
  end
end

local audience = wishes
if ARGV[5] ~= 'none' and members > 0 and members < MEMBERS then
  if membersBefore == 0 then
    serial = now
  elseif ARGV[5] == 'new' or leftOut or members ~= membersBefore then
    serial = serial + 1
  end
  audience = wishes + WISHES * (members + MEMBERS * (serial % SERIALS))
end

-- Each change invalidates every writer's copy, so the key gets a life that most renewals can leave alone.
if audience == 0 then
  redis.call('DEL', KEYS[1])
elseif before ~= audience or redis.call('PTTL', KEYS[1]) < hold then
  redis.call('SET', KEYS[1], string.format('%d', audience), 'PX', 2 * hold)
end
return {audience, leftOut and 1 or 0}
