-- Writes the names of some objects above them, for as long as they exist.

properties = {
  ids = "", -- separated by spaces
  height = 2.0,
}

function draw(self)
  for id in self.ids:gmatch("%S+") do
    local object = world.find(id)
    if object then
      world.drawText(object.worldPosition + vec(0, self.height, 0), object.name)
    end
  end
end
