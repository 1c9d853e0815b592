#!lua flags=allow-oom,allow-cross-slot-keys
-- As frees.lua, for a script that publishes: a shard channel lies near its entries' slots, but not in them.
