#!lua flags=no-writes
-- Heads a script that changes nothing.
