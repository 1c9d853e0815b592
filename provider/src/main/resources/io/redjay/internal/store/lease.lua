-- Renews, finishes or gives up a load lease, if it is still ours.
-- KEYS: the entry
-- ARGV: 1 our placeholder; 2 renew, finish (having found nothing) or release; 3 the life in ms of what stays
-- Result: nil
-- Needs: entry.lua

local stored = readEntry()
if stored == ARGV[1] or stored == ARGV[1] .. '?' then
  if ARGV[2] == 'renew' then
    redis.call('PEXPIRE', entry, ARGV[3])
  elseif ARGV[2] == 'finish' then
    redis.call('SET', entry, ARGV[1] .. '!', 'PX', ARGV[3])
  else
    redis.call('DEL', entry)
  end
end
