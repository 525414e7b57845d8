-- The shared start of add-work.lua and take-work.lua: the tasks that wait for a worker.
--
-- KEYS[1] what the backlog's keys start with   KEYS[2] outbox
-- ARGV[1] now
--
-- shares          sorted set of the shares that have work, least recently served first
-- share:SHARE     sorted set of its lanes that have work and are not parked, likewise
-- ready:LANE      sorted set of the lane's tasks that may run, oldest first
-- lane:LANE       hash: share, size, room, failures, failedAt, downMs
-- task:ID         hash: work, queue, lane, line, state, tries, downMs, readyAt, runs, againInMs, isUrgent
-- later           sorted set of what ends when: 'task ID' a delay or a worker's hold, 'turn ID', 'park LANE'
-- waiting:QUEUE, delayed:QUEUE   sorted sets of tasks, for the metrics

local now = tonumber(ARGV[1])

local function key(...)
  return table.concat({ KEYS[1], ... }, ':')
end

local function load(...)
  local fields, record = redis.call('HGETALL', key(...)), {}
  for i = 1, #fields, 2 do record[fields[i]] = fields[i + 1] end
  return record
end

local function setState(id, task, state)
  redis.call('HSET', key('task', id), 'state', state)
  if task.state == 'delayed' then redis.call('ZREM', key('delayed', task.queue), id) end
  if state == 'running' then
    redis.call('ZREM', key('waiting', task.queue), id)
  else
    redis.call('ZADD', key(state == 'delayed' and 'delayed' or 'waiting', task.queue), 'NX', now, id)
  end
end

local function offer(lane)
  if redis.call('ZSCORE', key('later'), 'park ' .. lane) or redis.call('EXISTS', key('ready', lane)) == 0 then return end
  local share = redis.call('HGET', key('lane', lane), 'share')
  redis.call('ZADD', key('share', share), 'NX', now, lane)
  -- A share that had nothing waiting goes first.
  redis.call('ZADD', key('shares'), 'NX', 0, share)
end

local function schedule(id, task, delayMs)
  if delayMs > 0 then
    setState(id, task, 'delayed')
    return redis.call('ZADD', key('later'), now + delayMs, 'task ' .. id)
  end
  setState(id, task, 'ready')
  redis.call('ZREM', key('later'), 'task ' .. id)
  redis.call('HSETNX', key('task', id), 'readyAt', now)
  redis.call('ZADD', key('ready', task.lane), task.readyAt or now, id)
  offer(task.lane)
end

-- Lets the first in a line go. One that is neither here nor on its way from the outbox is passed over.
local function advance(line)
  while true do
    local id = redis.call('LINDEX', line, 0)
    if not id then return end
    local task = load('task', id)
    if task.state == 'in-line' then return schedule(id, task, 0) end
    if task.state or #redis.call('XRANGE', KEYS[2], id, id) > 0 then return end
    redis.call('LPOP', line)
  end
end
