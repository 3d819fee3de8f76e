std = "lua54"

-- All other Lua is checked. These files are older than the check.
exclude_files = {
  "build/**",
  "resources/lua/framewalk.lua",
  "resources/examples/scripts/platformer/*.lua",
}
for name in ("car debris drone follow health-bar hopper knight labels land tower turn-back"):gmatch("%S+") do
  table.insert(exclude_files, "resources/examples/scripts/" .. name .. ".lua")
end

-- A script defines its callbacks and properties as globals, and is given these.
for _, folder in ipairs({"resources/examples/scripts", "resources/templates", "tests/data/crowd"}) do
  files[folder] = {
    globals = {"properties", "init", "update", "onEvent", "onCollision", "onAlarm", "onKeyPress", "draw"},
    read_globals = {"world", "vec", "objectRef", "prefabRef", "color", "list"},
  }
end
