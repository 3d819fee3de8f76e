-- Starts at a random tilt, takes the colour that it is sent, and goes when it has fallen out of the room.

function init(self)
  self.object.rotation = vec(math.random(90), math.random(90), 0)
end

function onEvent(self, event)
  if event.name == "paint" then self.object:component("Mesh").color = event.value end
end

function onOutside(self)
  self.object:remove()
end
