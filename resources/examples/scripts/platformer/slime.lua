-- Crawls left until it falls into the pit. It hurts the player, unless it is jumped on.

function update(self)
  local squash = 0.12 * math.sin(world.frame() / 6)
  self.object:component("Mesh").size = vec(0.9 + squash, 0.65 - squash, 0.9)
end

function onCollision(self, other)
  local position = self.object.position
  if other == world.find("player") then
    local stomped = other.previousPosition.y > position.y + 0.5
    other:send(stomped and "bounce" or "hurt")
    if stomped then self.object:remove() end
  elseif other.parent == world.find("ground") then
    local mover = self.object:component("Mover")
    self.object.position = vec(position.x, self.object.previousPosition.y, 0)
    mover.velocityPerFrame = vec(mover.velocityPerFrame.x, 0, 0)
  end
end

function onOutside(self)
  self.object:remove()
end
