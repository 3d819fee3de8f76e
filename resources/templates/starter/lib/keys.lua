-- A module. Any script gets it with require("lib.keys"), and it runs only once.

local keys = {}

local function held(key, otherKey)
  return (world.isKeyHeld(key) or world.isKeyHeld(otherKey)) and 1 or 0
end

-- Where the arrows or W, A, S and D point on the ground. Its length is 1, or 0 with no key held.
function keys.direction()
  local direction = vec(held("Right", "D") - held("Left", "A"), 0, held("Down", "S") - held("Up", "W"))
  return direction:length() > 0 and direction:normalized() or direction
end

function keys.confirms(key)
  return key == "Space" or key == "Return"
end

return keys
