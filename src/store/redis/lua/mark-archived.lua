-- Follows archived.lua.
--
-- KEYS[1] the filter   ARGV the names to add

for _, name in ipairs(ARGV) do markArchived(KEYS[1], name) end
