---@meta
-- Framewalk's script API, for the Lua language server. Add this folder to "workspace.library" in .luarc.json.

---@alias VectorLike Vector|number[]|{x: number, y: number, z: number?}
---@alias Color string "#rrggbb"
---@alias MouseButton "left"|"middle"|"right"
---@alias Phase "load"|"between"|"spawn"|"state"|"events"|"beginStep"|"alarm"|"key"|"keyPress"|"keyRelease"|"mouse"|"fixedUpdate"|"physics"|"update"|"motion"|"outside"|"collision"|"endStep"|"delete"|"draw"

---What an object or a component gives is a copy, which can be kept and changed. Only a direct write, such
---as `body.velocity.y = 5`, also changes its owner.
---@class Vector
---@field x number
---@field y number
---@field z number
---@operator add(VectorLike): Vector
---@operator sub(VectorLike): Vector
---@operator mul(number|VectorLike): Vector
---@operator div(number|VectorLike): Vector
---@operator unm: Vector
local Vector = {}

---@return number
function Vector:length() end

---@param other VectorLike
---@return number
function Vector:distance(other) end

---@param other VectorLike
---@return number
function Vector:dot(other) end

---@param other VectorLike
---@return Vector
function Vector:cross(other) end

---The same direction with length 1. A zero vector stays zero.
---@return Vector
function Vector:normalized() end

---@param other VectorLike
---@param share number 0 gives this vector, 1 the other.
---@return Vector
function Vector:lerp(other, share) end

---A weak handle, which may be kept for ever. Once the object is deleted its fields but `id` are nil, with a warning.
---@class Object
---@field id string Read-only.
---@field name string Read-only.
---@field parent Object? Read-only; nil at the top level.
---@field tags string[] Read-only; a copy.
---@field position Vector|VectorLike Local to the parent.
---@field rotation Vector|VectorLike Degrees about X, Y and Z.
---@field scale Vector|VectorLike
---@field worldPosition Vector|VectorLike
---@field worldRotation Vector|VectorLike Degrees, with the rotations of its ancestors.
---@field previousPosition Vector|VectorLike In world space: where a solid collision puts it back.
local Object = {}

---@param point VectorLike In this object's space.
---@return Vector
function Object:toWorld(point) end

---@param point VectorLike In world space.
---@return Vector
function Object:toLocal(point) end

---Turns it so that its −Z faces the target, as a camera looks. Acts at once.
---@param target Object|VectorLike An object, or a point in world space.
---@param up? VectorLike In world space; by default Y.
function Object:lookAt(target, up) end

---@param tag string
---@return boolean
function Object:hasTag(tag) end

---@return Object[]
function Object:children() end

---Created, and not yet destroyed.
---@return boolean
function Object:isAlive() end

---Spawned, and not yet created.
---@return boolean
function Object:isPending() end

---Removed, and not yet destroyed.
---@return boolean
function Object:isMarked() end

---It and all its ancestors are on, and it was not marked before this phase began.
---@return boolean
function Object:isEnabled() end

---Its own flag, whatever its ancestors' are.
---@return boolean
function Object:isSelfEnabled() end

---Takes effect in the next `state` phase. Only the last request counts.
---@param on boolean
function Object:setEnabled(on) end

---Inverts the pending request or, with none, the own flag.
function Object:toggle() end

---Marks it and its descendants. They are destroyed in the next `delete` phase.
---@param options? {keepChildren: boolean?}
function Object:remove(options) end

---For tools. In a callback it is refused with a warning.
function Object:removeNow() end

---Acts at once, and keeps the world transform.
---@param parent Object? nil for the top level.
function Object:setParent(parent) end

---Its components get `onEvent` in the next `events` phase.
---@param name string
---@param value? boolean|number|string|Vector|Object|table Copied.
function Object:send(name, value) end

---@param slot integer From 0 to 11.
---@param frames integer 0 stops it.
function Object:setAlarm(slot, frames) end

---@param slot integer
---@return integer frames To go; 0 if it is not running.
function Object:alarm(slot) end

---@param which string|integer An id, a type, or an index from 0.
---@return Component?
function Object:component(which) end

---@return Component[]
function Object:components() end

---Pushes its RigidBody through the next fixed step.
---@param newtons VectorLike
---@param point? VectorLike In world space; by default the centre of mass.
function Object:applyForce(newtons, point) end

---Changes its RigidBody's velocity at once.
---@param newtonSeconds VectorLike
---@param point? VectorLike In world space; by default the centre of mass.
function Object:applyImpulse(newtonSeconds, point) end

---Turns its RigidBody through the next fixed step.
---@param newtonMetres VectorLike
function Object:applyTorque(newtonMetres) end

---A weak handle. Any other field is one of its properties or, for a Script, a field of its `self`.
---@class Component
---@field object Object Read-only.
---@field type string Read-only.
---@field index integer Read-only; from 0.
---@field [string] any
local Component = {}

---Reads a property, also one that is named like a member of this class.
---@param name string
---@return any
function Component:get(name) end

---@param name string
---@param value any
function Component:set(name, value) end

---Acts at once: it gets `destroy` inside this call.
function Component:remove() end

---Neither removed nor destroyed.
---@return boolean
function Component:isAlive() end

---Its `init` has finished, it is not removed, and its object is enabled.
---@return boolean
function Component:isActiveAndInitialized() end

---@class RayHit
---@field object Object
---@field point Vector
---@field normal Vector
---@field distance number

---The running world. Use it in callbacks, and not at a script's top level.
world = {}

---@return integer frame 0 during the load.
function world.frame() end

---@return number seconds Since the run began, this frame's included.
function world.time() end

---@return Phase
function world.phase() end

---@return Object? camera Of the running draw pass.
function world.camera() end

---@return Component script The one whose callback is running.
function world.currentComponent() end

---Looks in this prefab instance first, then in the world.
---@param id string
---@return Object? object nil unless one is alive or pending.
function world.find(id) end

---The first in scene order. Looks in this prefab instance first, then in the world.
---@param name string
---@return Object? object nil unless one is alive.
function world.findByName(name) end

---@param tag string
---@return Object[] objects Those that are alive, in scene order.
function world.findTagged(tag) end

---@return Object[] objects All that are alive, as they now stand.
function world.objects() end

---@class SpawnOptions
---@field parent Object?
---@field position VectorLike?
---@field rotation VectorLike? Degrees.
---@field scale VectorLike|number|nil
---@field enabled boolean?
---@field properties table<string, any>? For those that the root's Script declares. Set before its `init`.

---The object is pending until the next `spawn` phase.
---@param prefab string
---@param options? SpawnOptions
---@return Object? root nil if it is refused.
function world.spawn(prefab, options) end

---The scene changes as the next frame begins. The last request of a frame wins.
---@param path string From the project's folder, such as "scenes/two.json".
function world.loadScene(path) end

---Loads the running scene again, as `loadScene` would.
function world.restartScene() end

---@return string path Of the running scene, from the project's folder.
function world.scene() end

---Runs a function as a task of this component: at once, up to its first wait.
---@param task function
---@param ... any Its arguments.
function world.start(task, ...) end

---In a task only. It lasts at least until the next frame.
---@param seconds number
function world.wait(seconds) end

---In a task only. It lasts at least until the next frame.
---@param frames integer
function world.waitFrames(frames) end

---@param key string Such as "A", "Space" or "Left".
---@return boolean
function world.isKeyHeld(key) end

---@param button MouseButton
---@return boolean
function world.isButtonHeld(button) end

---The nearest Collider on a ray. Triggers are passed through.
---@param origin VectorLike
---@param direction VectorLike
---@param maxDistance? number 1000 by default.
---@param ignore? Object
---@return RayHit?
function world.castRay(origin, direction, maxDistance, ignore) end

---In `draw` only, and in world space, like the other shapes.
---@param from VectorLike
---@param to VectorLike
---@param color? Color
function world.drawLine(from, to, color) end

---@param centre VectorLike
---@param size VectorLike
---@param color? Color
function world.drawBox(centre, size, color) end

---@param centre VectorLike
---@param radius number
---@param color? Color
function world.drawSphere(centre, radius, color) end

---@param centre VectorLike
---@param text any
---@param color? Color
function world.drawText(centre, text, color) end

---Text at a place on the screen.
---@param corner VectorLike x and y in 0..1, from the top left of the camera's view.
---@param text any
---@param color? Color
function world.drawCaption(corner, text, color) end

---@param x? number
---@param y? number
---@param z? number
---@return Vector
---@overload fun(other: VectorLike): Vector
function vec(x, y, z) end

---Declares a property that names an object. In `self` it is an Object, or nil.
---@param id? string
---@return Object
function objectRef(id) end

---Declares a property that names a prefab. In `self` it is that name, or nil.
---@param name? string
---@return string
function prefabRef(name) end

---Declares a property that is a colour. In `self` it is a string such as "#ff8800".
---@param hex? Color
---@return Color
function color(hex) end

---Declares a property that is a list.
---@param kind "number"|"boolean"|"string"|"vector"|"color"|"object"|"prefab"
---@param ... any Its items by default.
---@return any[]
function list(kind, ...) end

---Runs a file of the project, once for a run, and gives what that returned.
---@param name string "lib.util" for lib/util.lua in the project's folder.
---@return any
function require(name) end

---Shown in the inspector, and copied into `self`.
---@type table<string, number|boolean|string|Vector|Object|table>
properties = {}

---A component's own table.
---@class Self
---@field object Object
---@field [string] any

---@class Event
---@field name string "ready", "enable", "disable", or one that was sent.
---@field value any
---@field sender Object?

---@class Mouse
---@field button MouseButton
---@field down boolean
---@field at Vector x and y in 0..1, from the top left.

-- The callbacks, in the order of a frame. Define those that you need as global functions.

---@type fun(self: Self)
init = nil
---@type fun(self: Self, event: Event)
onEvent = nil
---@type fun(self: Self)
beginStep = nil
---@type fun(self: Self, slot: integer)
onAlarm = nil
---@type fun(self: Self, key: string)
onKey = nil
---@type fun(self: Self, key: string)
onKeyPress = nil
---@type fun(self: Self, key: string)
onKeyRelease = nil
---@type fun(self: Self, mouse: Mouse)
onMouse = nil
---@type fun(self: Self, dt: number)
fixedUpdate = nil
---@type fun(self: Self, dt: number)
update = nil
---@type fun(self: Self)
onOutside = nil
---@type fun(self: Self, other: Object)
onCollision = nil
---@type fun(self: Self)
endStep = nil
---@type fun(self: Self)
destroy = nil
---@type fun(self: Self)
draw = nil
