-- Publishes an event about KEYS[1]. Left out of a write that nobody listens to: each call defines these anew.

local OLD_VALUES, EXPIRY = 2, 4

local function wants(audience, what)
  return bit.band(audience, what) ~= 0
end

local function publish(channel, audience, kind, origin, value, old)
  old = wants(audience, OLD_VALUES) and old or ''
  local time = redis.call('TIME')
  local numbers = struct.pack('>I8I4I4', time[1] * 1000000 + time[2], #KEYS[1], #value)
  redis.call('PUBLISH', channel, kind .. origin .. numbers .. KEYS[1] .. value .. old)
end

