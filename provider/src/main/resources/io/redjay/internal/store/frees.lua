#!lua flags=allow-oom
-- Heads a script that must also run on a full server.
