-- For wrk: posts each line of a file as a body, in rotation, and prints the totals as JSON.
local requests, index = {}, 0

function init(arguments)
  for body in io.lines(arguments[1]) do
    requests[#requests + 1] = wrk.format("POST", nil, nil, body)
  end
end

function request()
  index = index % #requests + 1
  return requests[index]
end

function done(summary, latency)
  local errors = summary.errors
  local failure_count = errors.connect + errors.read + errors.write + errors.status + errors.timeout
  io.write(string.format('\n{"requestCount":%d,"wall":%f,"failureCount":%d,"p90":%f}\n',
    summary.requests, summary.duration / 1e6, failure_count, latency:percentile(90) / 1e6))
end
