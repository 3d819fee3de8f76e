-- What each kind of enemy starts with.

function init(self)
  self.goblin = { hp = 6, damage = 2 }
end
