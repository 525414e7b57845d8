-- Removes a question that the database now holds, unless it has changed since it was read. Follows archived.lua.
--
-- KEYS[1] question   KEYS[2] history   KEYS[3] the owner's idempotency keys   KEYS[4] the filter
-- KEYS[5] the questions that are in both   KEYS[6] the job's open requests   KEYS[7...] the sorted sets that may hold its id
-- ARGV[1] id   ARGV[2] the revision that was read   ARGV[3] the length of the history that was read
-- ARGV[4] its idempotency key's digest, or ''   ARGV[5] its member of the open requests

if redis.call('HGET', KEYS[1], 'revision') ~= ARGV[2] or redis.call('LLEN', KEYS[2]) ~= tonumber(ARGV[3]) then return end

redis.call('DEL', KEYS[1], KEYS[2])
if ARGV[4] ~= '' then
  markArchived(KEYS[4], ARGV[4])
  if redis.call('HGET', KEYS[3], ARGV[4]) == ARGV[1] then redis.call('HDEL', KEYS[3], ARGV[4]) end
end
redis.call('SREM', KEYS[5], ARGV[1])
redis.call('ZREM', KEYS[6], ARGV[5])
for i = 7, #KEYS do redis.call('ZREM', KEYS[i], ARGV[1]) end
