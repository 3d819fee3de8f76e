-- Lets out an enemy every few seconds.

properties = { enemy = prefabRef("Slime"), framesApart = 240 }

function init(self)
  self.object:setAlarm(0, 30)
end

function onAlarm(self)
  local position = self.object.position
  world.spawn(self.enemy, { position = vec(position.x, 0.3, 0) })
  self.object:setAlarm(0, self.framesApart + math.random(0, 60))
end
