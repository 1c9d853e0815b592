-- Shared by the scripts that work on one entry, which is KEYS[1].
-- Reads use GETEX, which starts no tracking.
-- Needs: value.lua

local entry = KEYS[1]
local FOREVER, KEEP = -1, -2

-- The stored bytes, or false; and whether they are a value. A key of another type gives '', which is none.
-- A value with no more than `grace` ms left, if that is given, has expired and counts as nothing.
local function readEntry(grace)
  local stored = redis.pcall('GETEX', entry)
  if type(stored) == 'table' then
    if not string.find(stored.err, 'WRONGTYPE', 1, true) then
      error(stored)
    end
    stored = ''
  end
  local present = isValue(stored)
  if present and grace then
    local left = redis.call('PTTL', entry)
    if left >= 0 and left <= grace then
      return false, false
    end
  end
  return stored, present
end

-- Tells one write of an entry that has a TTL from any other, even of the same value.
local function stampOf(stored)
  return string.format('%s:%d', redis.sha1hex(stored), redis.call('PEXPIRETIME', entry))
end

