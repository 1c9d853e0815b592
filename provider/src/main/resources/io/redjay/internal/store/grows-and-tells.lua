#!lua flags=allow-cross-slot-keys
-- As grows.lua, for a script that publishes: a shard channel lies near its entries' slots, but not in them.
