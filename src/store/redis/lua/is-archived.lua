-- Follows archived.lua.
--
-- KEYS[1] the filter   ARGV[1] a name
-- Returns 1 if it may be in the database, else 0.

return mayBeArchived(KEYS[1], ARGV[1]) and 1 or 0
