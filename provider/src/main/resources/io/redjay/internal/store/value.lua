-- Whether stored bytes are a value, and not a load lease, nothing, or the '' that stands for a key of another type.
local function isValue(stored)
  return stored and stored ~= '' and string.byte(stored) ~= 0
end

