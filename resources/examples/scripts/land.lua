-- A solid collision puts both objects back but leaves their velocities, so the fall must be stopped here.

function onCollision(self)
  self.object:component("Mover").velocityPerFrame = vec(0, 0, 0)
end
