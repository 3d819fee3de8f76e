-- When the player touches it, it tells the score and goes.

function onCollision(self, other)
  if other:hasTag("player") then
    local score = world.findByName("Score")
    if score then score:send("coin") end
    self.object:remove()
  end
end
