-- Keeps this object level with its target.

properties = { target = objectRef() }

function update(self)
  self.object.position = vec(self.target.position.x, 0, 0)
end
