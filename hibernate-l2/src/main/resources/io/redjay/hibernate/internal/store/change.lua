-- Locks entries before a commit, or records their change after it. Either way their old values go.
-- ARGV: 2 our token; 3 the lock's life in ms, or 0 to unlock; then for each entry: its key, cell, new bytes or '', and
--       their life in ms or ''. With no entry, the whole bucket is meant.
local token, hold = ARGV[2], tonumber(ARGV[3]) * 1000

-- A history without our lock, and with the locks that have run out as changes.
local function ofOthers(old)
  local last, held = tonumber(string.match(old, '^@(%d+)')), ''
  for owner, deadline in string.gmatch(old, ' (%w+)@(%d+)') do
    if tonumber(deadline) <= now then
      last = math.max(last, tonumber(deadline))
    elseif owner ~= token then
      held = held .. ' ' .. owner .. '@' .. deadline
    end
  end
  return '@' .. whole(last) .. held
end

local function withOurs(others)
  if hold > 0 then
    return others .. ' ' .. token .. '@' .. whole(now + hold)
  end
  local last, held = string.match(others, '^@(%d+)(.*)$')
  return '@' .. whole(math.max(now, tonumber(last))) .. held
end

-- The whole bucket also stands in for entries that are out of reach.
local everything = #ARGV == 3 or not kept
local cells = {}
for i = 4, kept and #ARGV or 0, 4 do
  local entry, cell, value = ARGV[i], ARGV[i + 1], ARGV[i + 2]
  cells[cell] = cells[cell] or ofOthers(historyOf(cell))
  -- If anyone else has changed or locked the entry since our transaction began, who committed last is unknown.
  local alone = value ~= '' and wasReadAfter(value, math.max(kept, latest(cells[cell])))
  everything = failed(alone and store(entry, value, ARGV[i + 3]) or redis.pcall('UNLINK', entry)) or everything
end
for cell, others in pairs(cells) do
  redis.call('HSET', ledger, cell, withOurs(others))
end
if everything or string.find(history, ' ' .. token .. '@', 1, true) then
  save(withOurs(ofOthers(history)))
end
return text
