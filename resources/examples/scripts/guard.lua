-- Walks from post to post along its route, round and round.
-- The posts are the children of the route.
properties = { route = objectRef(), speed = 5.0 }

local function nextPost(self)
  local posts = self.route:children()
  local index = self.visited + 1
  index = index % #posts
  self.visited = self.visited + 1
  return posts[index]
end

function init(self)
  self.visited = 1
  self.goal = self.object.position
end

function update(self, dt)
  local here, step = self.object.position, self.speed * dt
  local distance = here:distance(self.goal)
  if distance > step then
    self.object.position = here + (self.goal - here) * (step / distance)
  else
    self.object.position = self.goal
    local post = nextPost(self)
    self.goal = post.position
  end
end
