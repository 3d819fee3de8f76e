-- Counts the coins. Its object is persistent, so the count outlasts each change of scene.
-- Every scene has one, to be playable by itself; the one that is there already stays.

function init(self)
  self.coins = 0
end

function onEvent(self, event)
  if event.name == "coin" then
    self.coins = self.coins + 1
  elseif event.name == "reset" then
    self.coins = 0
  end
end

function draw(self)
  world.drawCaption({ 0.02, 0.03 }, "Coins: " .. self.coins, "#ffd23f")
end
