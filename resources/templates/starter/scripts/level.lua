-- Goes on to the next scene once no coin is left.

properties = { next = "scenes/title.scene.json" } -- a path from the project's folder

function init(self)
  self.cleared = false
end

function update(self)
  if not self.cleared and #world.findTagged("coin") == 0 then
    self.cleared = true
    -- A task can wait without holding up the game.
    world.start(function()
      world.wait(1.5)
      world.loadScene(self.next)
    end)
  end
end

function onKeyPress(_, key)
  if key == "R" then world.restartScene() end
end

function draw(self)
  if self.cleared then
    world.drawCaption({ 0.02, 0.1 }, "Well done!", "#6dff9c")
  else
    world.drawCaption({ 0.02, 0.1 }, "Collect the coins: arrows walk, R restarts")
  end
end
