# What is recorded of the nodes of one class.
extends Reference

const Flat := preload("looks_2d.gd")
const Solid := preload("looks_3d.gd")
const PICTURE := ["frame", "flip_h", "flip_v", "offset", "modulate", "self_modulate", "z_index"]
# For the first class that fits: the properties that are listed, the others that its drawing depends on, and the
# function that draws it.
const CLASSES := {
	"Sprite": [[], PICTURE + ["texture", "region_rect"], "sprite"],
	"AnimatedSprite": [["animation"], PICTURE + ["frames"], "animated_sprite"],
	"CollisionShape2D": [["disabled"], ["shape"], "collision_shape"],
	"CollisionPolygon2D": [["disabled"], [], "collision_polygon"],
	"Polygon2D": [[], [], "polygon"],
	"TileMap": [[], [], "tile_map"],
	"Camera2D": [[], ["zoom", "current", "offset"], "camera"],
	"TextureRect": [[], ["rect_size", "texture", "modulate"], "texture_rect"],
	"ColorRect": [[], ["rect_size", "color", "modulate"], "color_rect"],
	"Label": [["text"], ["rect_size"], "control"],
	"Button": [["text", "disabled"], ["rect_size"], "control"],
	"Range": [["value"], ["rect_size"], "control"],
	"Control": [[], ["rect_size"], "control"],
	"MeshInstance": [[], ["mesh"], "mesh_instance"],
	"SpriteBase3D": [[], [], "bounds"],
	"CSGShape": [[], [], "bounds"],
	"GridMap": [[], [], "grid_map"],
	"CollisionShape": [["disabled"], ["shape"], "collision_shape"],
	"Camera": [[], ["fov", "current"], "camera"],
	"Light": [[], ["light_energy"], "light"],
	"AnimationPlayer": [["current_animation"], [], ""],
	"Object": [[], [], ""]
}
# Every node is read in every frame, and a loop over the properties' names would take twice as long as this.
const READER := """
func read(node):
	return [%s]

func add_changed(members, found):
	for it in members:
		var node = it.node
		if not it.attached or [%s] != it.state or (it.variables and it.variables.digested):
			found.append(it)
"""

var members := {}  # The Tracked of that class.
var canvas: bool
var control: bool
var placed: bool
var restless: bool  # The engine changes more of it than its transform.
var listed: Array
var reader: Reference  # Its `read(node)` gives the transform, if there is one, and all that `components` depends on.
var drawn: bool
var editable: bool  # Its drawing depends on data that scripts change in place.

var _class: String
var _draw: FuncRef


func _init(name: String) -> void:
	_class = name
	canvas = ClassDB.is_parent_class(name, "CanvasItem")
	control = ClassDB.is_parent_class(name, "Control")
	placed = canvas or ClassDB.is_parent_class(name, "Spatial")
	for base in CLASSES:
		if base == "Object" or ClassDB.is_parent_class(name, base):
			listed = CLASSES[base][0]
			var properties: Array = listed + CLASSES[base][1]
			var place := ["get_transform()" if control else "transform", "visible"] if placed else []
			reader = _compile_reader(place + properties)
			restless = control or base in ["AnimatedSprite", "AnimationPlayer", "Camera", "Camera2D"]
			drawn = CLASSES[base][2] != ""
			editable = drawn and (CLASSES[base][1].empty() or "shape" in properties)
			_draw = funcref(Flat if canvas else Solid, CLASSES[base][2])
			break


func components(node: Object, shown: bool) -> Array:
	var own := {"class": _class}
	if placed:
		own.visible = node.visible
		own.topLevel = node.is_set_as_toplevel()
	for property in listed:
		own[property] = node.get(property)
	return [["Node", own]] + (_draw.call_func(node, shown) if drawn else [])


static func _compile_reader(properties: Array) -> Reference:
	var script := GDScript.new()
	var list := "node." + PoolStringArray(properties).join(", node.") if properties else ""
	script.source_code = READER % [list, list]
	script.reload()
	return script.new()
