-- Walks over the floor. Try changing its speed in the inspector while the game runs.

local keys = require("lib.keys")

properties = {
  speed = 5.0,
  reach = 5.5, -- how far it may go from the middle
}

function update(self, dt)
  local position = self.object.position + keys.direction() * (self.speed * dt)
  position.x = math.max(-self.reach, math.min(self.reach, position.x))
  position.z = math.max(-self.reach, math.min(self.reach, position.z))
  self.object.position = position
end
