-- Publishes an event about KEYS[1]. Left out of a write that nobody listens to: each call defines these anew.
-- The audience's bits are as announce.lua sets them.
local OLD_VALUES, EXPIRY = 2, 4

local function wants(audience, what)
  return bit.band(audience, what) ~= 0
end

-- PUBLISH reaches every node. The shard channel is named for one roster, which only its members subscribe to, so it will
-- do if as many are here as the roster counts. If anything is amiss, as when the slot has moved, they are not.
local function publish(channel, audience, kind, origin, value, old)
  old = wants(audience, OLD_VALUES) and old or ''
  local time = redis.call('TIME')
  local numbers = struct.pack('>I8I4I4', time[1] * 1000000 + time[2], #KEYS[1], #value)
  local message = kind .. origin .. numbers .. KEYS[1] .. value .. old
  local members = bit.band(bit.rshift(audience, 3), 1023)
  if members > 0 then
    local shard = channel .. audience
    if redis.pcall('PUBSUB', 'SHARDNUMSUB', shard)[2] == members
        and type(redis.pcall('SPUBLISH', shard, message)) == 'number' then
      return
    end
  end
  redis.call('PUBLISH', channel, message)
end
