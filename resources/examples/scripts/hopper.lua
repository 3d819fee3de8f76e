-- Drops crates and balls of random colours, then opens the trapdoor.

properties = {
  count = 40,
  framesApart = 7,
  trapdoor = objectRef(),
}

local DROP, OPEN = 0, 1
local colors = { "#ff6b6b", "#ffd23f", "#4cd7a0", "#4c8dff", "#c77dff" }
local shares = { Crate = 0.65, Ball = 0.35 }

local function pickPrefab()
  local roll = math.random()
  for prefab, share in pairs(shares) do
    roll = roll - share
    if roll < 0 then return prefab end
  end
  return "Crate"
end

function init(self)
  self.dropped = 0
  self.object:setAlarm(DROP, 1)
  self.object:setAlarm(OPEN, 360)
end

function onAlarm(self, slot)
  if slot == OPEN then
    self.trapdoor:setEnabled(false)
    return
  end
  local scatter = vec(math.random() - 0.5, 0, math.random() - 0.5) * 2.4
  world.spawn(pickPrefab(), { position = self.object.position + scatter }):send("paint", colors[math.random(#colors)])
  self.dropped = self.dropped + 1
  if self.dropped < self.count then self.object:setAlarm(DROP, self.framesApart) end
end
