-- A knight whose armour adds to his health.

properties = { health = 100, armour = 50 }

function init(self)
  self.health = self.health + self.armour
end
