-- Adds tasks to the backlog. One whose id is there already is merged with it. Follows backlog.lua.
--
-- ARGV[2] tasks (JSON): [{id, work, queue, share, lane, line?, delayMs, tries, isRedraw, isUrgent?}]

-- An urgent send passes all in its line but earlier urgent ones.
local function moveUp(new)
  redis.call('HSET', key('task', new.id), 'isUrgent', 1)
  for _, id in ipairs(redis.call('LRANGE', new.line, 0, -1)) do
    if id == new.id then return end
    if redis.call('HEXISTS', key('task', id), 'isUrgent') == 0 then
      redis.call('LREM', new.line, 1, new.id)
      return redis.call('LINSERT', new.line, 'BEFORE', id, new.id)
    end
  end
end

local function add(new)
  redis.call('HSETNX', key('lane', new.lane), 'share', new.share)
  redis.call('HINCRBY', key('lane', new.lane), 'size', 1)
  local downMs = redis.call('HGET', key('lane', new.lane), 'downMs') or 0
  redis.call('HSET', key('task', new.id),
    'work', new.work, 'queue', new.queue, 'lane', new.lane, 'tries', new.tries, 'downMs', downMs)
  if new.line and redis.call('LPOS', new.line, new.id) then
    redis.call('HSET', key('task', new.id), 'line', new.line)
    setState(new.id, new, 'in-line')
    if new.isUrgent then moveUp(new) end
  else
    schedule(new.id, new, new.delayMs)
  end
end

-- A redraw shows the state that it finds, so one that has yet to start does for both.
local function merge(new, task)
  if task.state == 'running' then
    redis.call('HSET', key('task', new.id), 'againInMs', math.min(new.delayMs, tonumber(task.againInMs or new.delayMs)))
  elseif task.state == 'delayed' and new.delayMs == 0 then
    schedule(new.id, task, 0)
  end
end

local tasks = cjson.decode(ARGV[2])
for _, new in ipairs(tasks) do
  local task = load('task', new.id)
  if not task.state then add(new) elseif new.isRedraw then merge(new, task) end
end
for _, new in ipairs(tasks) do
  if new.line then advance(new.line) end
end
