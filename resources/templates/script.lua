properties = { speed = 90 } -- shown in the inspector, and copied into self

function update(self, dt)
  self.object.rotation = self.object.rotation + vec(0, self.speed * dt, 0)
end
