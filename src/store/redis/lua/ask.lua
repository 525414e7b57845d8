-- Stores a new question, and in the same step withdraws the one that it replaces. Follows write.lua, asked.lua, room.lua and archived.lua.
--
-- KEYS[8] the owner's idempotency keys. The replaced question's keys follow all of this one's.
-- ARGV[2..4] what was asked   ARGV[5] the idempotency key's digest, or ''   ARGV[6] most pending in a job
-- ARGV[7] the share of Redis's memory past which nothing is asked
-- ARGV[8] the filter of what is archived, or '' if the database need not be asked about the key
-- To replace: ARGV[9] that question's plan   ARGV[10] its revision when read   ARGV[11] where its keys start
-- Returns {'stored'}, {'same-key', id}, {'same-request', id}, {'job-full'}, {'no-room'}, {'stale'} or {'may-be-archived'}.

local old = ARGV[9] and cjson.decode(ARGV[9])
local ownKeys, oldKeys = KEYS, nil
if old then ownKeys, oldKeys = { unpack(KEYS, 1, ARGV[11] - 1) }, { unpack(KEYS, tonumber(ARGV[11])) } end

local idempotency = ARGV[5]
if idempotency ~= '' then
  local earlier = redis.call('HGET', KEYS[8], idempotency)
  if earlier then return { 'same-key', earlier } end
  if ARGV[8] ~= '' and mayBeArchived(ARGV[8], idempotency) then return { 'may-be-archived' } end
else
  for _, slot in ipairs(redis.call('ZRANGEBYLEX', KEYS[7], '[' .. plan.slot .. ':', '(' .. plan.slot .. ';', 'LIMIT', 0, 2)) do
    local earlier = string.sub(slot, #plan.slot + 2)
    if not old or earlier ~= old.id then return { 'same-request', earlier } end
  end
end
local freed = old and oldKeys[7] == KEYS[7] and 1 or 0
if plan.pending and redis.call('ZCARD', KEYS[7]) - freed >= tonumber(ARGV[6]) then return { 'job-full' } end
if isFullerThan(ARGV[7]) then return { 'no-room' } end

if old then
  if redis.call('HGET', oldKeys[1], 'revision') ~= ARGV[10] then return { 'stale' } end
  write(oldKeys, old)
end
write(ownKeys, plan)
putAsked(2)
if idempotency ~= '' then redis.call('HSET', KEYS[8], idempotency, plan.id) end
return { 'stored' }
