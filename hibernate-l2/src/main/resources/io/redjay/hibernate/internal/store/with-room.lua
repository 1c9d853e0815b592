#!lua
-- Heads a script that only stores data, so that a full server refuses it before it starts.
