-- For wrk: posts a judge's sample repeatedly, and counts the responses that differ from its answer.
-- Its arguments are the sample's path without .in or .out, and how many spaces to pad it with.
local threads = {}
local expected
mismatch_count = 0

local function read_file(path)
    local file = assert(io.open(path))
    local text = file:read("*a")
    file:close()
    return text
end

function setup(thread)
    table.insert(threads, thread)
end

function init(arguments)
    wrk.method = "POST"
    wrk.body = read_file(arguments[1] .. ".in") .. string.rep(" ", arguments[2])
    expected = read_file(arguments[1] .. ".out")
end

function response(status, _, body)
    if status ~= 200 or body ~= expected then
        mismatch_count = mismatch_count + 1
    end
end

function done(summary)
    local errors = summary.errors
    local failure_count = errors.connect + errors.read + errors.write + errors.timeout
    for _, thread in ipairs(threads) do
        failure_count = failure_count + thread:get("mismatch_count")
    end
    print(string.format("outcome %d %d", summary.requests, failure_count))
end
