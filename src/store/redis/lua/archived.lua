-- A Bloom filter of the idempotency keys and jobs that have moved to the database. It never grows past 4 MB, and
-- lets a new key or job be known as new without the database. It errs only towards "it may be there".

local function bitsOf(name)
  local hash, bits = redis.sha1hex(name), {}
  for i = 1, 4 do bits[i] = tonumber(string.sub(hash, 7 * i - 6, 7 * i), 16) % 2 ^ 25 end
  return bits
end

local function mayBeArchived(filter, name)
  for _, bit in ipairs(bitsOf(name)) do
    if redis.call('GETBIT', filter, bit) == 0 then return false end
  end
  return true
end

local function markArchived(filter, name)
  -- At its full size from the start, since Redis would leave room to double each time that it grew.
  redis.call('SETBIT', filter, 2 ^ 25, 1)
  for _, bit in ipairs(bitsOf(name)) do redis.call('SETBIT', filter, bit, 1) end
end
