-- Stores what a transaction has read, unless it may have changed since, or is locked.
-- ARGV: 2 '1' to replace an entry that is current; then for each entry: its key, cell, bytes, and life in ms or ''
local HEADER, VERSION_AND_FINGERPRINT = 25, 9

-- Storing the same again would only invalidate everybody's near copies.
local function isThere(entry, value)
  local old = redis.pcall('GETEX', entry)
  return type(old) == 'string' and #old > HEADER
      and string.sub(old, 1, VERSION_AND_FINGERPRINT) == string.sub(value, 1, VERSION_AND_FINGERPRINT)
      and wasReadAfter(old, 0)
end

for i = 3, kept and #ARGV or 0, 4 do
  local entry, value = ARGV[i], ARGV[i + 2]
  if wasReadAfter(value, math.max(kept, latest(historyOf(ARGV[i + 1]))))
      and (ARGV[2] == '1' or not isThere(entry, value)) then
    store(entry, value, ARGV[i + 3])
  end
end
return text
