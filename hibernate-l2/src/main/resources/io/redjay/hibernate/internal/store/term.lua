-- The server's time in microseconds, and its term: a number that is new whenever a server starts or is promoted, and
-- so whenever writes may have been lost. A replica has none. Times are compared only within one term.
local time = redis.call('TIME')
local now = time[1] * 1000000 + time[2]
local id = string.match(redis.call('INFO', 'replication'), 'role:master.-master_replid:(%x+)')
local term = id and tonumber(string.sub(id, 1, 13), 16)
