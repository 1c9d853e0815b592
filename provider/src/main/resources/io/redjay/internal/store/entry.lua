-- Shared by the scripts that work on one entry, which is KEYS[1].
-- Reads use GETEX, which starts no tracking.

local entry = KEYS[1]
local FOREVER, KEEP = -1, -2

-- The stored bytes, or false; and whether they are a value. A key of another type counts as an unreadable value.
local function readEntry()
  local stored = redis.pcall('GETEX', entry)
  if type(stored) == 'table' then
    if not string.find(stored.err, 'WRONGTYPE', 1, true) then
      error(stored)
    end
    stored = ''
  end
  return stored, stored and string.byte(stored) ~= 0
end

