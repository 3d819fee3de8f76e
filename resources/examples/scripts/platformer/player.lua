-- The player. Speeds are in units per frame, as a Mover's are.

properties = {
  speed = 0.11,
  jump = 0.26,
  ground = objectRef(), -- its children are what the player stands on and bumps into
}

local HALF = vec(0.35, 0.45, 0)

local function held(key, otherKey)
  return (world.isKeyHeld(key) or world.isKeyHeld(otherKey)) and 1 or 0
end

local function setVelocity(self, x, y)
  local mover = self.object:component("Mover")
  local velocity = mover.velocityPerFrame
  mover.velocityPerFrame = vec(x or velocity.x, y or velocity.y, 0)
end

local function startOver(self)
  self.object.position = self.start
  setVelocity(self, 0, 0)
end

function init(self)
  self.start = self.object.position
  self.grounded = false
end

function onKeyPress(self, key)
  if self.grounded and (key == "Space" or key == "Up" or key == "W") then
    setVelocity(self, nil, self.jump)
  end
end

function update(self)
  local direction = held("Right", "D") - held("Left", "A")
  setVelocity(self, direction * self.speed, nil)
  self.object.rotation = vec(0, 35 * direction, 0)
  self.grounded = false -- until the collision phase finds otherwise
end

-- Steps out of a block on the side that it came from.
function onCollision(self, other)
  if other.parent ~= self.ground then return end
  local position, before = self.object.position, self.object.previousPosition
  local centre, reach = other.position, other:component("Hitbox").size / 2 + HALF
  if before.y > centre.y + reach.y - 0.01 then
    position.y = centre.y + reach.y
    self.grounded = true
    setVelocity(self, nil, 0)
  elseif before.y < centre.y - reach.y + 0.01 then
    position.y = centre.y - reach.y
    setVelocity(self, nil, 0)
  else
    position.x = centre.x + (before.x < centre.x and -reach.x or reach.x)
  end
  self.object.position = position
end

function onEvent(self, event)
  if event.name == "bounce" then setVelocity(self, nil, 0.7 * self.jump) end
  if event.name == "hurt" then startOver(self) end
end

onOutside = startOver
