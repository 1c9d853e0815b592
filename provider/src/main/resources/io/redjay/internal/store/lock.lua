-- A fair lock. The key holds a queue of "token deadline" pairs, and the first of them has the lock.
-- KEYS: the lock
-- ARGV: 1 our token; 2 try, join, renew or leave; 3 how long a place is kept without renewal, in ms
-- Result: 1 if we have the lock (for leave: had it), else 0. A join that must wait ends with a read, so that
--       tracking wakes the waiter.
-- Needs: clock.lua

local token, action, hold = ARGV[1], ARGV[2], tonumber(ARGV[3])
local before = redis.call('GETEX', KEYS[1]) or ''
local queue, place = {}, nil

for owner, deadline in string.gmatch(before, '(%S+) (%d+)') do
  deadline = tonumber(deadline)
  if deadline > now then
    if owner == token then
      place = #queue + 1
      -- Every change wakes all waiters, so a fresh place is left as it is.
      if deadline - now < hold * 0.8 then
        deadline = now + hold
      end
    end
    queue[#queue + 1] = string.format('%s %d', owner, deadline)
  end
end

if action == 'leave' then
  if place then
    table.remove(queue, place)
  end
elseif not place and (action == 'join' or (action == 'try' and #queue == 0)) then
  place = #queue + 1
  queue[place] = string.format('%s %d', token, now + hold)
end

local after = table.concat(queue, ' ')
if after == '' then
  redis.call('DEL', KEYS[1])
elseif after ~= before then
  redis.call('SET', KEYS[1], after, 'PX', hold)
end
if action == 'join' and place ~= 1 then
  redis.call('EXISTS', KEYS[1])
end
return place == 1 and 1 or 0
