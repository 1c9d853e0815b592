-- Renews, finishes or gives up a load lease, if it is still ours.
-- KEYS: the entry
-- ARGV: 1 our placeholder; 2 what to leave in its place, or '' for nothing; 3 the life of that in ms
-- Result: nil

if readEntry() == ARGV[1] then
  if ARGV[2] == '' then
    redis.call('DEL', entry)
  else
    redis.call('SET', entry, ARGV[2], 'PX', ARGV[3])
  end
end
