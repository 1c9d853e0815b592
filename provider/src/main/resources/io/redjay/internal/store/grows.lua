#!lua
-- Heads a script that stores data, so that a full server refuses it before it starts.
