-- The server's time in ms. No JVM's clock is ever compared with another's.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

