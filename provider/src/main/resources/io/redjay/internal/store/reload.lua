-- Decides who reloads an entry that stays in place meanwhile. The side key holds the reloader's token, the entry's
-- stamp, and "!" once the reload has failed. A claim for another stamp is void, so a success needs no release.
-- KEYS: the entry
-- ARGV: 1 the side key; 2 claim, renew, fail or release; 3 our token; 4 the side key's life in ms;
--       5 for a claim, the longest life in ms with which the entry is due
-- Result: for a claim, {0} not due, {1, stamp} ours, {2} another's or {3} just failed; its read of the life starts
--       tracking, by which a waiter is woken
-- Needs: side.lua
-- Needs: entry.lua
local side, action, token = ARGV[1], ARGV[2], ARGV[3]
local claim = redis.pcall('GETEX', side)
local holder, claimed, failed = string.match(type(claim) == 'string' and claim or '', '^(%S+) (%x+:%d+)(!?)$')
if action == 'claim' then
  local stored, present = readEntry()
  local left = redis.call('PTTL', entry)
  if not present or left < 0 or left > tonumber(ARGV[5]) then
    return {0}
  end
  local stamp = stampOf(stored)
  if claimed == stamp and holder ~= token then
    return {failed == '' and 2 or 3}
  end
  setSide(side, token .. ' ' .. stamp, ARGV[4])
  return {1, stamp}
elseif holder ~= token or failed ~= '' then
  return nil
elseif action == 'renew' then
  return redis.pcall('PEXPIRE', side, ARGV[4])
elseif action == 'fail' then
  setSide(side, claim .. '!', ARGV[4])
else
  redis.pcall('DEL', side)
end
-- Changes nothing, but sends the waiters an invalidation.
local ends = redis.call('PEXPIRETIME', entry)
if ends > 0 then
  redis.call('PEXPIREAT', entry, string.format('%d', ends))
end
