-- What class and collision libraries commonly do. Each line that it prints must equal what plain Lua prints.
local function check(name, f)
  local results = table.pack(pcall(f))
  for i = 1, results.n do results[i] = tostring(results[i]) end
  print(name .. " => " .. table.concat(results, " | "))
end

check("weak_table", function()
  local meta = {}
  local cache, key = setmetatable({}, meta), {}
  meta.__mode = "k"
  cache[key] = 1
  return cache[key], getmetatable(cache) == meta, meta.__mode, next(meta)
end)

check("callable_class", function()
  local function class(name, parent)
    local made = {name = name, subclasses = setmetatable({}, {__mode = "k"})}
    for key, value in pairs(parent or {}) do
      if key:find("__") == 1 then made[key] = value end
    end
    made.__index = made
    if parent then parent.subclasses[made] = true end
    return setmetatable(made, {__index = parent, __call = function(_, x) return setmetatable({x = x}, made) end})
  end
  local Shape = class("Shape")
  function Shape:__tostring() return self.name .. self.x end
  function Shape.__lt(a, b) return a.x < b.x end
  local Box = class("Box", Shape)
  local boxes = {Box(3), Box(1), Box(2)}
  table.sort(boxes)
  return boxes[1], ("%s"):format(boxes[3]), next(Shape.subclasses) == Box
end)

check("grid_of_sets", function()
  local row, items = setmetatable({}, {__mode = "v"}), {{}, {}, {}}
  local cell = setmetatable({}, {__mode = "k"})
  row[1] = cell
  for _, item in ipairs(items) do cell[item] = true end
  local count = 0
  for a in pairs(cell) do
    for _ in next, cell, a do count = count + 1 end
  end
  for item in pairs(cell) do cell[item] = nil end
  return count, next(row[1])
end)

check("iterator_nested_in_itself", function()
  local f, t, first = pairs({1, 2, 3})
  local seen = {}
  for a in f, t, first do
    for b in f, t, first do seen[#seen + 1] = a .. b end
  end
  return table.concat(seen, " ")
end)

check("iterator_on_another_table", function()
  local f, t = pairs({})
  t[1] = "late"
  return f({7, 8}, 1), f({9}), f(t)
end)

check("proxy", function()
  local real = {3, 1, 2}
  local proxy = setmetatable({}, {__index = real, __newindex = real, __len = function() return #real end,
                                  __pairs = function() return pairs(real) end})
  table.sort(proxy)
  table.insert(proxy, 1, table.remove(proxy))
  local sum = 0
  for key, value in pairs(proxy) do sum = sum + key * value end
  return table.concat(proxy), sum
end)

check("failed_sort", function()
  local kept = {}
  for failing = 1, 12 do
    local list, left = {5, 3, 8, 1, 9, 2, 7}, failing
    pcall(table.sort, list, function(a, b) left = left - 1 return assert(left > 0) and a < b end)
    table.sort(list)
    kept[table.concat(list)] = true
  end
  return next(kept), next(kept, (next(kept)))
end)

check("malformed_patterns", function()
  return ("abc"):find("x["), ("abc"):gsub("(b", "-"), ("a"):match(("b?"):rep(300) .. "a"),
    select(2, pcall(string.find, "abc", "(b"))
end)

check("seeds", function()
  local function draw(...) math.randomseed(...) return math.random(1 << 40) end
  local first, second = math.randomseed()
  local drawn = math.random(1 << 40)
  return draw(first, second) == drawn, draw(1 << 60) ~= draw((1 << 60) + 1), math.randomseed(4, 2)
end)

check("number_from_tostring", function()
  return tostring(setmetatable({}, {__tostring = function() return 5 end}))
end)

check("yield_through_pcall", function()
  local resume = coroutine.wrap(function() return pcall(function() error(coroutine.yield(1), 0) end) end)
  return resume(), resume("late")
end)

for _, set in ipairs{"[ -%]", "[ -%]]", "[ -%%]", "[^ -%]a]+", "[]-%]]", "[a-]]"} do
  check(set, function() return pcall(string.gsub, "a]%!b", set, "<%0>") end)
end
