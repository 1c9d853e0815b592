-- Gives this node's own line of CLUSTER NODES, from the bulletin if that is young enough.
-- KEYS: the bulletin, which holds the server's time in microseconds, a space and the line
-- ARGV: the greatest age, in microseconds
-- Result: {age, line}
local time = redis.call('TIME')
local now = time[1] * 1000000 + time[2]

-- GETEX starts no tracking. It counts as a write, so only a primary that is in touch with its cluster runs it.
local posted, line = string.match(redis.call('GETEX', KEYS[1]) or '', '^(%d+) (.+)')
local age = posted and now - posted
if age and age >= 0 and age <= tonumber(ARGV[1]) then
  return {age, line}
end

local nodes = '\n' .. redis.call('CLUSTER', 'NODES')
local start = string.find(nodes, ' myself,', 1, true)
while string.sub(nodes, start, start) ~= '\n' do
  start = start - 1
end
line = string.match(nodes, '[^\n]+', start)
redis.call('SET', KEYS[1], string.format('%.0f ', now) .. line, 'PX', 2000)
return {0, line}
