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
