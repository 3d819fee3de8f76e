-- Shoots at one drone until that one reports that it is down, then takes the nearest.

properties = { drones = objectRef(), framesApart = 10 }

function init(self)
  self.object:setAlarm(0, self.framesApart)
end

function onAlarm(self)
  if not self.target then
    self.target = nearestDrone(self)
  end
  if self.target then
    self.target:send("hit")
    self.object:setAlarm(0, self.framesApart)
  end
end

function onEvent(self, event)
  if event.name == "down" then self.target = nil end
end

function nearestDrone(self)
  local drones, here = self.drones:children(), self.object.worldPosition
  table.sort(drones, function(a, b) return here:distance(a.worldPosition) < here:distance(b.worldPosition) end)
  return drones[1]
end
