#!lua flags=allow-oom
-- Heads a script that only a primary runs, and that must also run on a full server.
