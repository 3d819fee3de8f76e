-- Waits for a key, and starts the first level.

local keys = require("lib.keys")

properties = {
  title = "Coin Hunt",
  score = objectRef(), -- chosen in the inspector, so this script needs no id
}

function onKeyPress(self, key)
  if keys.confirms(key) then
    self.score:send("reset")
    world.loadScene("scenes/level-1.scene.json")
  end
end

function draw(self)
  world.drawText(vec(0, 2.6, 0), self.title, "#ffd23f")
  world.drawText(vec(0, -0.6, 0), "Press Space to play")
end
