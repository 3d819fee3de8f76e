-- Drives up and down the road.

properties = { reach = 20.0, topSpeed = 45.0 }

function update(self)
  local x = self.reach * math.sin(world.time() * self.topSpeed / self.reach)
  self.object.position = vec(x, 0, 0)
end
