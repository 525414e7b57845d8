-- Removes a job that the database now holds, unless it has been used since it was read. Follows archived.lua.
--
-- KEYS[1] job   KEYS[2] activity   KEYS[3] calls   KEYS[4] the filter   KEYS[5...] the lists that hold it
-- ARGV[1] its id   ARGV[2] its name in the filter   ARGV[3] how many entries of activity were read
-- ARGV[4...] the fields and values that were read

if redis.call('XLEN', KEYS[2]) ~= tonumber(ARGV[3]) or redis.call('HLEN', KEYS[1]) * 2 ~= #ARGV - 3 then return end
for i = 4, #ARGV, 2 do
  if redis.call('HGET', KEYS[1], ARGV[i]) ~= ARGV[i + 1] then return end
end

redis.call('UNLINK', KEYS[1], KEYS[2], KEYS[3])
markArchived(KEYS[4], ARGV[2])
for i = 5, #KEYS do redis.call('ZREM', KEYS[i], ARGV[1]) end
