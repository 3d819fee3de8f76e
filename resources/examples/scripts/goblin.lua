-- Takes its stats from the bestiary, and dies when its hit points are gone.
-- A burn costs it one of them.

properties = { bestiary = objectRef() }

function init(self)
  local kind = self.bestiary:component("Script").goblin
  self.stats = kind
end

function onEvent(self, event)
  if event.name == "burn" then self.stats.hp = self.stats.hp - 1 end
end

function update(self)
  if self.stats.hp <= 0 then self.object:remove() end
end

function draw(self)
  world.drawText(self.object.worldPosition + vec(0, 1.9, 0), ("♥"):rep(self.stats.hp), "#ff8fa3")
end
