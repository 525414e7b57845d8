-- Copies a question back from the database, so that it can change. Follows asked.lua.
--
-- KEYS[1] question   KEYS[2] history   KEYS[3] the questions that are in both   KEYS[4...] its indexes
-- ARGV[1] id   ARGV[2..4] what was asked   ARGV[5] progress   ARGV[6] revision   ARGV[7] the count of asides
-- ARGV[8] the resume's state (JSON), or ''   ARGV[9...] the entries of the history

if redis.call('EXISTS', KEYS[1]) == 1 then return end

redis.call('HSET', KEYS[1], 'progress', ARGV[5], 'revision', ARGV[6], 'asides', ARGV[7])
putAsked(2)
if ARGV[8] ~= '' then redis.call('HSET', KEYS[1], 'resume', ARGV[8]) end
for i = 9, #ARGV do redis.call('RPUSH', KEYS[2], ARGV[i]) end
redis.call('SADD', KEYS[3], ARGV[1])
for i = 4, #KEYS do redis.call('ZADD', KEYS[i], 0, ARGV[1]) end
