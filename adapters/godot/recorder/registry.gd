# Gives nodes their ids, and introduces them to the trace.
extends Reference

signal introduced(tracked)

const Json := preload("json.gd")
const Look := preload("look.gd")
const Stream := preload("stream.gd")
const Tracked := preload("tracked.gd")
const Variables := preload("variables.gd")
const READER := "__fw_variables_"
const PER_FRAME := {"_physics_process": "fixedUpdate", "_process": "update"}

var tracked := {}  # By instance id.
var json := Json.new(tracked, funcref(self, "_fields_of"))
var root: Tracked
var has_3d := false
var warned := {}  # What has been named as not recorded.

var _stream: Stream
var _table: Dictionary
var _looks := {}
var _scripts := {}
var _class_names := {}
var _spawns := {}  # How many there have been of each name.


func _init(stream: Stream, table: Dictionary) -> void:
	_stream = stream
	_table = table
	if ProjectSettings.has_setting("_global_script_classes"):
		for entry in ProjectSettings.get_setting("_global_script_classes"):
			_class_names[entry.path] = entry["class"]
	for script in table.unrecorded:
		warned[script[0]] = true


func find(object) -> Tracked:
	return tracked.get(object.get_instance_id()) if is_instance_valid(object) else null


# Those that may have changed, or be gone.
func find_changed() -> Array:
	var found := []
	for look in _looks.values():
		look.reader.add_changed(look.members, found)
	return found


func forget(it: Tracked) -> bool:
	it.leave_look()
	return tracked.erase(it.instance)


# The tree as the game starts with it.
func add_root(viewport: Viewport) -> void:
	var added := _add(viewport, null, "root")
	root = added[0]
	for it in added:
		it.loaded = true
	_create(added, "")


# Adds an object and all below it. `asker` has the fields that say who made it.
func spawn(object: Object, request: String, asker: String) -> Tracked:
	var parent := find(object.get_parent()) if object is Node else null
	var added := _add(object, parent, "")
	var top: Tracked = added[0]
	var fields := ',"request":"%s","object":%s%s' % [request, top.quoted, asker]
	if object is Node and object.filename:
		fields += ',"prefab":' + Json.text(object.filename.trim_prefix("res://"))
	_create(added, fields + (',"parent":' + parent.quoted if parent else "") if request else "")
	if parent and object.is_inside_tree():
		fields = ',"request":"add_child","object":%s,"parent":%s%s' % [top.quoted, parent.quoted, asker]
		var cause := ',"cause":%d' % _stream.record("request", fields)
		for it in added:
			it.arrival = cause
	return top


# A script that makes a node names it only afterwards.
func follow_name(it: Tracked) -> void:
	if it.node.name != it.name and not it.node.name.begins_with("@"):
		it.name = it.node.name
		it.describe()


func replace_script(it: Tracked) -> void:
	var had_one := it.caller != ""
	_adopt_script(it)
	if it.caller and not had_one:
		it.append_script()
	it.list_variables()
	_tell_handlers(it)


# Whether its script has a function of its own by that name.
func defines(object: Object, method: String) -> bool:
	return method in _facts_of(object).get("methods", [])


func variables_of(object: Object) -> Variables:
	var facts := _facts_of(object)
	return Variables.new(facts.readers, facts.names, json) if facts and facts.readers else null


func _fields_of(object: Reference):
	var variables := variables_of(object)
	if not variables:
		return null
	var fields := {"script": _facts_of(object).id}
	var values := variables.read(object)
	for index in values.size():
		fields[variables.names[index]] = values[index]
	return fields


func _facts_of(object: Object) -> Dictionary:
	var script = object.get_script()
	if not script is Script:
		return {}
	if not script.get_instance_id() in _scripts:
		_scripts[script.get_instance_id()] = _examine(script)
	return _scripts[script.get_instance_id()]


func _adopt_script(it: Tracked) -> void:
	var facts := _facts_of(it.object())
	it.variables = variables_of(it.object())
	it.suspensions = {}
	if facts:
		it.name_script(facts.id)
		for callback in facts.callbacks if it.node else []:
			it.suspensions[callback] = {}


func _tell_handlers(it: Tracked) -> void:
	var roles := []
	for callback in it.suspensions:
		roles.append(PER_FRAME[callback])
	if it.caller and it.object().has_method("_ready"):
		roles.append("init")
	_stream.note("handles", it.quoted, ',"callbacks":' + to_json(roles))
	if _facts_of(it.object()).get("foreign"):
		for callback in it.suspensions:
			_stream.note("suspended", it.quoted, ',"call":"%s","reason":"notRecorded"' % callback)


func _add(object: Object, parent: Tracked, id: String) -> Array:
	var type := _class_of(object)
	if not type in _looks:
		_looks[type] = Look.new(type)
	var it := Tracked.new(_stream, json, _looks[type])
	it.instance = object.get_instance_id()
	it.node = object as Node
	has_3d = has_3d or object is Spatial
	it.name = _name_of(object)
	if not id or (it.node and it.node.name != it.name):
		_spawns[it.name] = _spawns.get(it.name, 0) + 1
		id = "%s#%d" % [it.name, _spawns[it.name]]
	it.id = id
	it.quoted = Json.text(id)
	it.parent = parent
	it.own_flag = parent != null or id == "root" or not it.node
	if parent:
		parent.children.append(it)
	tracked[it.instance] = it
	_adopt_script(it)
	var added := [it]
	for child in it.node.get_children() if it.node else []:
		if not find(child):
			added += _add(child, it, child.name if id == "root" else id + "/" + child.name)
	return added


func _create(added: Array, request: String) -> void:
	for it in added:
		it.introduce()
	var cause := ',"cause":%d' % _stream.record("request", request) if request else ""
	for it in added:
		var fields: String = ',"transition":"created","object":' + it.quoted + cause
		if it.parent:
			fields += ',"parent":' + it.parent.quoted
		if it.node and not it.loaded:
			fields += ',"combined":false' if it.own_flag else ',"selfEnabled":false'
		_stream.record("transition", fields)
	for it in added:
		it.list_variables()
		_tell_handlers(it)
		emit_signal("introduced", it)


# Godot makes up names such as @Mob@12 and @@3, whose numbers vary.
func _name_of(object: Object) -> String:
	var name: String = object.name if object is Node else ""
	if name.begins_with("@"):
		name = name.lstrip("@").split("@")[0] if not name.begins_with("@@") else ""
	if name and (object.owner or not name.is_valid_integer()):  # A copy of @@3 is called 3.
		return name
	var script = object.get_script()
	var path: String = script.resource_path if script is Script else ""
	if path in _class_names:
		return _class_names[path]
	return path.get_file().get_basename() if path.ends_with(".gd") else _class_of(object)


func _class_of(object: Object) -> String:
	return object.get_script().get_instance_base_type() if defines(object, "get_class") else object.get_class()


func _examine(script: Script) -> Dictionary:
	var path := script.resource_path.trim_prefix("res://")
	var facts := {"id": path.split("::")[0].get_file(), "readers": [], "names": [], "callbacks": []}
	var methods := {}
	facts.methods = methods
	for method in script.get_script_method_list():
		methods[method.name] = true
	for method in methods:
		if method.begins_with(READER):
			facts.readers.push_front(method)
			facts.names = _table.sites[int(method.trim_prefix(READER))].variables + facts.names
		elif method in PER_FRAME:
			facts.callbacks.append(method)
	# An inner class has no text of its own.
	var text := "\n" + script.source_code
	var hooked: bool = "__fw.enter" in text or READER in text
	facts.foreign = not script is GDScript or ("\nfunc " in text and not hooked)
	if not facts.id:
		facts.id = "built-in" if script.source_code else "inner class"
	if facts.foreign and not path.split("::")[0] in warned:
		warned[path.split("::")[0]] = true
		var what := "a script that was made as the game ran"
		if path:
			what = path + (", a script in a binary file," if "::" in path else "")
		_stream.record("warning", ',"code":"not-recorded","message":' + Json.text(what + " is not recorded"))
	return facts
