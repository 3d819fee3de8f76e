-- Follows the player. It does so in endStep, when the player has moved, wherever the two stand in the scene.

properties = { target = objectRef(), leftmost = 4.0, rightmost = 26.0 }

function endStep(self)
  local position = self.object.position
  local goal = math.max(self.leftmost, math.min(self.rightmost, self.target.position.x))
  position.x = position.x + (goal - position.x) * 0.1
  self.object.position = position
end
