-- Goes down after a few hits, and tells the one who shot it.

properties = { health = 4 }

function onEvent(self, event)
  if event.name ~= "hit" then return end
  self.shooter, self.hitFrame = event.sender, world.frame()
  self.health = self.health - 1
  if self.health == 0 then
    event.sender:send("down")
    self.object:remove()
  end
end

function draw(self)
  local position = self.object.worldPosition
  world.drawText(position + vec(0, 0.8, 0), ("♥"):rep(self.health), "#ff8fa3")
  if self.hitFrame and world.frame() < self.hitFrame + 5 then
    world.drawLine(self.shooter:toWorld({ 0, 2.6, 0 }), position, "#ffd23f")
  end
end
