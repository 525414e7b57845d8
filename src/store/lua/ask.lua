-- Stores a new question. Follows write.lua.
--
-- KEYS[8] the owner's idempotency keys
-- ARGV[2] asked (JSON)   ARGV[3] the idempotency key's digest, or ''   ARGV[4] most pending in a job
-- Returns {'stored'}, {'same-key', id}, {'same-request', id} or {'job-full'}.

local idempotency = ARGV[3]
if idempotency ~= '' then
  local earlier = redis.call('HGET', KEYS[8], idempotency)
  if earlier then return { 'same-key', earlier } end
else
  local earlier = redis.call('ZRANGEBYLEX', KEYS[7], '[' .. plan.slot .. ':', '(' .. plan.slot .. ';', 'LIMIT', 0, 1)[1]
  if earlier then return { 'same-request', string.sub(earlier, #plan.slot + 2) } end
end
if plan.pending and redis.call('ZCARD', KEYS[7]) >= tonumber(ARGV[4]) then return { 'job-full' } end

write()
redis.call('HSET', KEYS[1], 'asked', ARGV[2])
if idempotency ~= '' then redis.call('HSET', KEYS[8], idempotency, plan.id) end
return { 'stored' }
