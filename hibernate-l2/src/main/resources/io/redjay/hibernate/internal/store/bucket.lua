-- Shared by the scripts that work on a bucket. It makes sure that the bucket, and any ledger, exist.
-- KEYS: the bucket, which holds its term and its history
-- ARGV: 1 the ledger: a hash with a history for each cell of entries; or ''
-- Result, of each such script: the bucket's text
--
-- A history is "@changed", followed by " token@deadline" for each lock. Data is current if it was read after all of
-- those times, so a lock whose holder has died turns into a change by itself.
--
-- The ledger and the entries share the bucket's slot but are not declared: Redis refuses a script with several keys
-- for as long as their slot migrates. On the source a missing one is then out of reach, so they are used through pcall.
-- On the target none may be created, since the source may have it too.
local onTarget = ARGV[#ARGV] == '\0asking' and table.remove(ARGV)
local ledger = ARGV[1]

if not term then
  return redis.error_reply('ERR INFO replication shows no master_replid, by which Redjay notices a failover')
end

-- Large numbers would otherwise reach Redis in exponent form.
local function whole(number)
  return string.format('%d', number)
end

local function failed(reply)
  return type(reply) == 'table' and reply.err ~= nil
end

local function latest(history)
  local most = 0
  for moment in string.gmatch(history, '@(%d+)') do
    most = math.max(most, tonumber(moment))
  end
  return most
end

local text, history

local function save(newHistory)
  history = newHistory
  text = whole(term) .. history
  redis.call('SET', KEYS[1], text)
end

-- GETEX starts no tracking. Whatever a bucket has lost, with its key or its primary, counts as changed just now.
text = redis.call('GETEX', KEYS[1]) or ''
local storedTerm, changed, locks = string.match(text, '^(%d+)(@%d+)(.*)$')
if tonumber(storedTerm) == term then
  history = changed .. locks
else
  save('@' .. whole(now) .. (locks or ''))
end

-- Since when the ledger knows of every change; nil if it is out of reach.
local kept
if ledger ~= '' and not onTarget then
  kept = redis.pcall('HGET', ledger, 'since')
  if not kept then
    kept = whole(now)
    redis.call('HSET', ledger, 'since', kept)
  end
  kept = not failed(kept) and tonumber(kept) or nil
end

local function historyOf(cell)
  return redis.call('HGET', ledger, cell) or '@0'
end

-- Whether an entry's bytes were read from the database after the last change to its bucket, and after `time`.
local function wasReadAfter(value, time)
  local itsTerm, readAt = struct.unpack('>I8I8', value, 10)
  return itsTerm == term and readAt > math.max(time, latest(history))
end

local function store(entry, value, life)
  if life == '' then
    return redis.pcall('SET', entry, value)
  end
  return redis.pcall('SET', entry, value, 'PX', life)
end
