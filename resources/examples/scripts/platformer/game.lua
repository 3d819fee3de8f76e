-- Counts the coins, opens the door when all are collected, and shows the score.

properties = { coins = objectRef(), door = objectRef() }

function init(self)
  self.collected = 0
  self.total = #self.coins:children()
  self.won = false
end

function onEvent(self, event)
  if event.name == "coin" then
    self.collected = self.collected + 1
    if self.collected == self.total then self.door:setEnabled(false) end
  elseif event.name == "goal" then
    self.won = true
  end
end

function draw(self)
  world.drawCaption({ 0.02, 0.03 }, ("Coins %d / %d"):format(self.collected, self.total), "#ffd23f")
  if self.won then
    world.drawCaption({ 0.02, 0.09 }, "You made it!", "#6dff9c")
  elseif self.collected == self.total then
    world.drawCaption({ 0.02, 0.09 }, "The door is open")
  else
    world.drawCaption({ 0.02, 0.09 }, "Arrows to run, Space to jump")
  end
end
