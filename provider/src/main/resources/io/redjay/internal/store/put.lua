-- Stores a value whatever is there, and tells the listeners. It needs none of the side keys that write.lua minds.
-- KEYS: the entry
-- ARGV: 1 the value; 2 its life in ms, or FOREVER; 3 the channel; 4 what the listeners want; 5 the event's origin
-- Result: as write.lua's: 0 was absent; 1 was present
-- Needs: value.lua
-- Needs: publish.lua

local value = ARGV[1]
local set = ARGV[2] == '-1' and {'SET', KEYS[1], value, 'GET'} or {'SET', KEYS[1], value, 'PX', ARGV[2], 'GET'}
local old = redis.pcall(unpack(set))
if type(old) == 'table' then
  -- GET fails on a key of another type. Any other error comes again.
  redis.call(unpack(set, 1, #set - 1))
  old = false
end
local present = isValue(old)
publish(ARGV[3], ARGV[4], present and 'U' or 'C', ARGV[5], value, present and old or '')
return present and 1 or 0
