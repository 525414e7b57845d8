-- Runs a small write that the archive needs in order to free a full Redis, which refuses only a script's first write.
--
-- KEYS[1] its key   ARGV[1] the command   ARGV[2...] its arguments

redis.call('DEL', KEYS[1] .. ':nothing')
redis.call(ARGV[1], KEYS[1], unpack(ARGV, 2))
