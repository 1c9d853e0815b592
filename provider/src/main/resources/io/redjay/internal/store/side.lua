-- Side keys share the slot of KEYS[1] but are passed as arguments: Redis refuses a script with several declared keys
-- for as long as their slot is migrating. On the source a missing side key is then out of reach, so it is used through
-- pcall. On the target it must not be created: the source may have it too, and the migration would stop at BUSYKEY.
local onTarget = ARGV[#ARGV] == '\0asking' and table.remove(ARGV)

local function setSide(key, value, life)
  if onTarget then
    redis.pcall('SET', key, value, 'PX', life, 'XX')
  else
    redis.pcall('SET', key, value, 'PX', life)
  end
end

