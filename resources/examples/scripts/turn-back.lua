-- Reverses this object's Mover every so many frames.

properties = { frames = 150 }

function init(self)
  self.object:setAlarm(0, self.frames)
end

function onAlarm(self)
  local mover = self.object:component("Mover")
  mover.velocityPerFrame = -mover.velocityPerFrame
  self.object:setAlarm(0, self.frames)
end
