-- What each kind of enemy starts with.
-- luacheck: globals init

function init(self)
  self.goblin = { hp = 6, damage = 2 }
end
