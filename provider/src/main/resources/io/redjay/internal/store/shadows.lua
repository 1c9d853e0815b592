-- Keeps the shadows by which expiries are announced.
-- Needs: side.lua
-- Needs: entry.lua
-- Needs: publish.lua

local NOBODY = string.rep('\0', 16)
-- A shadow outlives its entry by this long, so that the entry's expiry can be announced once, with its value.
local SHADOW_GRACE = 600000

-- Large numbers would otherwise reach Redis in exponent form.
local function whole(number)
  return string.format('%d', number)
end

-- For an entry that is gone, or within `grace` ms of it: announces its expiry if its time had come, and ends its shadow.
local function settleShadow(shadow, channel, audience, grace)
  local left = redis.pcall('PTTL', shadow)
  if type(left) == 'number' and left >= 0 then
    local old = redis.call('GETDEL', shadow)
    -- The margin covers the clock's ticks between setting the two lives.
    if left <= SHADOW_GRACE + (grace or 0) + 50 then
      publish(channel, audience, 'E', NOBODY, '', old)
    end
  end
end

-- Makes the shadow match the entry, which holds `value`, or is gone if that is ''.
local function castShadow(shadow, audience, value)
  local left = value ~= '' and redis.call('PTTL', entry) or FOREVER
  if left >= 0 then
    setSide(shadow, wants(audience, OLD_VALUES) and value or '', whole(left + SHADOW_GRACE))
  else
    redis.pcall('DEL', shadow)
  end
end

