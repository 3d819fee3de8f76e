# The names in GDScript 3 and its classes that the rewriter acts on.
extends Reference

const BLOCKS := ["if", "elif", "else", "for", "while", "match", "func", "class"]
const FUNCTION_MODIFIERS := [
	"static", "remote", "master", "puppet", "slave", "sync", "remotesync", "mastersync", "puppetsync"
]
const KEYWORDS := ["if", "elif", "else", "for", "while", "match", "return", "and", "or", "not", "in", "is", "as"]
const ASSIGNMENTS := ["=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="]
const CALLBACKS := [
	"_enter_tree", "_ready", "_exit_tree", "_process", "_physics_process", "_integrate_forces", "_draw",
	"_input", "_unhandled_input", "_unhandled_key_input", "_gui_input", "_input_event"
]
# The recorder calls these as it looks at a node, so nothing in them can be recorded.
const UNHEARD := ["_get", "get_class", "get_transform", "get_parent", "get_children", "is_active", "is_playing"]
const PRINTS := ["print", "prints", "printt", "printraw", "printerr", "print_debug", "push_error", "push_warning"]
const MAKERS := ["instance", "new", "duplicate"]
const REQUESTS := [
	"add_child", "add_child_below_node", "remove_child", "move_child", "raise", "queue_free", "free",
	"set_process", "set_physics_process", "call_deferred", "set_deferred", "call_group", "call_group_flags",
	"set_group", "emit_signal", "connect", "change_scene", "change_scene_to", "reload_current_scene", "set_script",
	"replace_by"
]

const NODE_PROPERTIES := ["owner", "current_scene", "root", "collider"]  # The engine's that lead to a node.
const PAUSES := {"paused": "tree", "set_pause": "tree", "pause_mode": "node", "set_pause_mode": "node"}
const PLACE := ["position", "rotation", "scale"]
# The recorded values that a property or its setter changes, where those have another name.
const PROPERTIES := {
	"global_position": ["position"], "translation": ["position"], "rect_position": ["position"],
	"rect_global_position": ["position"], "rotation_degrees": ["rotation"], "global_rotation": ["rotation"],
	"global_rotation_degrees": ["rotation"], "rect_rotation": ["rotation"], "global_scale": ["scale"],
	"rect_scale": ["scale"], "transform": PLACE, "global_transform": PLACE, "as_toplevel": ["topLevel"],
	"offset": ["offset", "position", "rotation"], "unit_offset": ["position", "rotation"]
}
# Methods that build on the old value.
const ADJUSTERS := {
	"move_and_slide": ["position"], "move_and_slide_with_snap": ["position"], "move_and_collide": ["position"],
	"translate": ["position"], "global_translate": ["position"], "translate_object_local": ["position"],
	"move_local_x": ["position"], "move_local_y": ["position"], "rotate": ["rotation"], "rotate_x": ["rotation"],
	"rotate_y": ["rotation"], "rotate_z": ["rotation"], "global_rotate": ["rotation"],
	"rotate_object_local": ["rotation"], "apply_scale": ["scale"], "scale_object_local": ["scale"],
	"global_scale": ["scale"], "orthonormalize": ["rotation", "scale"], "append": [], "push_back": [],
	"push_front": [], "pop_back": [], "pop_front": [], "insert": [], "erase": [], "remove": [], "sort": [],
	"sort_custom": [], "shuffle": [], "invert": [], "resize": []
}
# The other methods that change their object, beside those whose names begin with "set_".
const CHANGERS := {
	"show": ["visible"], "hide": ["visible"], "popup": ["visible"], "popup_centered": ["visible"],
	"look_at": ["rotation"], "look_at_from_position": PLACE, "set_identity": PLACE, "set": [], "call": [],
	"callv": [], "clear": [], "play": [], "play_backwards": [], "stop": [], "seek": [], "advance": [],
	"make_current": []
}


# The recorded values that a property or method of this name changes. "" stands for those of its drawing.
static func values_of(name: String) -> Array:
	var property := name.trim_prefix("set_")
	var values: Array = ADJUSTERS.get(name, CHANGERS.get(name, PROPERTIES.get(property, [property])))
	return values if values and (values[0] in PLACE or values[0] == "visible") else values + [""]
