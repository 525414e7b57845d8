-- Reads a question and its history in one step. A full Redis would refuse MULTI.
--
-- KEYS[1] question   KEYS[2] history   ARGV the question's fields

return { redis.call('HMGET', KEYS[1], unpack(ARGV)), redis.call('LRANGE', KEYS[2], 0, -1) }
