-- Burns the goblins that stand too close.

properties = { goblins = objectRef(), reach = 1.5, framesApart = 40 }

function init(self)
  self.object:setAlarm(0, self.framesApart)
end

function onAlarm(self)
  for _, goblin in ipairs(self.goblins:children()) do
    if goblin.worldPosition:distance(self.object.worldPosition) < self.reach then goblin:send("burn") end
  end
  self.object:setAlarm(0, self.framesApart)
end
