-- When the player touches it, it tells the game and goes.

properties = { event = "coin" }

function onCollision(self, other)
  if other == world.find("player") then
    world.find("game"):send(self.event)
    self.object:remove()
  end
end
