-- Shows what share of its owner's full health is left.

properties = { owner = objectRef(), width = 3.0 }

function init(self)
  self.full = self.owner:component("Script").health
end

function update(self)
  self.share = self.owner:component("Script").health / self.full
  local fill = self.object:component("Mesh")
  fill.size = vec(self.width * self.share, 0.3, 0.2)
  fill.offset = vec(self.width * (self.share - 1) / 2, 0, 0)
end

function draw(self)
  world.drawText(self.object.worldPosition + vec(0, 0.6, 0), ("%.0f %%"):format(100 * self.share))
end
