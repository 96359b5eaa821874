-- For wrk: a new seed with every request, so that no cache can answer.
local count = 0

function request()
    count = count + 1
    return wrk.format(nil, wrk.path .. "?seed=" .. os.time() .. "-" .. count)
end
