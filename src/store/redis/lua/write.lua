-- The shared end of ask.lua and change.lua: writes a transition with all that follows from it.
--
-- KEYS[1] question   KEYS[2] history   KEYS[3] outbox   KEYS[4] events   KEYS[5] event count
-- KEYS[6] timers     KEYS[7] the job's open requests    KEYS[8] the caller's own guard
-- KEYS[9] the names of the webhooks for events    KEYS[10] postponed timers
-- KEYS[11...] the line of each task that waits in one, then the indexes to enter, then those to leave
-- ARGV[1] plan (JSON)
--
-- Users' JSON is only ever a string inside the plan: cjson would turn [] into {} and round numbers.

local plan = cjson.decode(ARGV[1])

local function write(keys, plan)
  -- A full Redis refuses only a script's first write, and only one that can grow. This is that write.
  redis.call('HSET', keys[1], 'revision', plan.revision)
  if plan.progress then redis.call('HSET', keys[1], 'progress', plan.progress) end
  if plan.recent then redis.call('HSET', keys[1], 'recent', plan.recent) end
  if plan.standing then redis.call('HSET', unpack(plan.standing)) end
  if plan.resuming then redis.call('HDEL', keys[1], 'resume') end

  for _, entry in ipairs(plan.history) do
    if not entry.isAside or redis.call('HINCRBY', keys[1], 'asides', 1) <= plan.asidesKept then
      redis.call('RPUSH', keys[2], entry.json)
    end
  end
  local key = 11
  for _, task in ipairs(plan.tasks) do
    local id = redis.call('XADD', keys[3], '*', 'task', task.json)
    if task.inLine then
      redis.call('RPUSH', keys[key], id)
      key = key + 1
    end
  end
  for _, event in ipairs(plan.events) do
    local id = string.format('%d-0', redis.call('INCR', keys[5]))
    redis.call('XADD', keys[4], 'MAXLEN', '~', plan.eventsKept, id, 'event', event)
  end
  for _, post in ipairs(plan.posts) do
    for _, webhook in ipairs(redis.call('SMEMBERS', keys[9])) do
      post.webhook = webhook
      redis.call('XADD', keys[3], '*', 'task', cjson.encode(post))
    end
  end

  if plan.dueAt then redis.call('ZADD', keys[6], plan.dueAt, plan.id) else redis.call('ZREM', keys[6], plan.id) end
  redis.call('ZREM', keys[10], plan.id)

  local open = plan.slot .. ':' .. plan.id
  if plan.pending then redis.call('ZADD', keys[7], 0, open) else redis.call('ZREM', keys[7], open) end

  for i = key, #keys do
    if i < key + plan.entering then redis.call('ZADD', keys[i], 0, plan.id) else redis.call('ZREM', keys[i], plan.id) end
  end
end
