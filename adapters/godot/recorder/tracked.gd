# One object of the trace, and the values of it that the trace has so far.
extends Reference

const Json := preload("json.gd")
const Look := preload("look.gd")
const Stream := preload("stream.gd")
const Variables := preload("variables.gd")
const BY_CALL := ',"by":'
const BY_ENGINE := ',"byEngine":"the engine"'
const BY_PHYSICS := ',"byEngine":"physics"'
const ANY := ""  # Among a call's writes: the last one that names no recorded value.

var id: String
var quoted: String
var name: String
var instance: int
var node: Object  # Null for a Reference, which this must not keep alive.
var parent: Reference
var children := []
var attached := false
var loaded := false  # The game starts with it, so its first entry into the tree is no news.
var own_flag := false
var mark := -1  # The request that queued it, or an ancestor, to be freed.
var requests := []  # Those that wait for its end.
var waits := {}  # The requests of its coroutines.
var arrival := ""  # The `cause` of its first entry into the tree, if it was found with a parent, as a new scene is.
var removal := ""  # The `cause` of its leaving the tree.
var caller := ""  # The fields that name it in a call.
var variables: Variables
var suspensions := {}  # For each of its per-frame callbacks, the reasons that hold.
var cues := {}  # By method: the animation, tween or signal that is set to call it.
var mover := BY_ENGINE  # Who changes it between calls.
var reader: Reference
var state := []  # What `reader` gave last.

var _stream: Stream
var _json: Json
var _look: Look
var _script_id := ""
var _script_index := 0
var _shown := true
var _place := {}  # As printed.
var _components := []
var _fields := {}


func _init(stream: Stream, json: Json, look: Look) -> void:
	_stream = stream
	_json = json
	_look = look
	reader = look.reader
	look.members[self] = true


func leave_look() -> void:
	_look.members.erase(self)


func object() -> Object:
	return node if attached else instance_from_id(instance)


func name_script(script_id: String) -> void:
	_script_id = script_id
	if not caller:
		_script_index = _components.size()
		caller = ',"object":%s,"component":%d,"type":"Script"' % [quoted, _script_index]


func append_script() -> void:
	_components.append(["Script", {}])
	describe()


func introduce() -> void:
	var it := object()
	state = reader.read(it)
	_shown = _is_shown(it)
	if _look.placed:
		_place = _read_place()
	_components = _read_components(it)
	describe()


func describe() -> void:
	var parts := PoolStringArray()
	for component in _components:
		var id_field := ',"id":' + Json.text(_script_id) if component[0] == "Script" else ""
		parts.append('{"type":"%s"%s,"values":{%s}}' % [component[0], id_field, _members(component[1])])
	var fields := ',"object":%s,"name":%s,"components":[%s]' % [quoted, Json.text(name), parts.join(",")]
	if _look.placed:
		fields += ',"canvas":%s,"values":{%s}' % [to_json(_look.canvas), _members(_place)]
	_stream.line("object", fields)


func list_variables() -> void:
	if variables:
		var parts := PoolStringArray()
		var values: Dictionary = variables.take_changes(object())
		for key in values:
			_fields[key] = _json.value(values[key])
			parts.append('"%s":%s' % [key, _fields[key]])
		_stream.line("values", '%s,"initial":true,"allFields":{%s}' % [caller, parts.join(",")])


# Prints what has changed. `writer` is a `by` or a `byEngine`; `writes` has the site of each write that is known. What
# is slow to compare waits for a call's `last` report.
func report(writer: String, writes = null, with_variables := true, last := false) -> void:
	var it = node if attached else instance_from_id(instance)
	if not it:
		return
	var now = reader.read(it)
	if now != state:
		var old := state
		state = now
		if _look.placed and now[0] != old[0]:
			_report_place(old[0], writer, writes)
			old[0] = state[0]
		if state != old:
			redraw(writer, writes)
	if last and ANY in writes and (_look.editable or "topLevel" in writes):
		redraw(writer, writes)
	if variables and with_variables:
		var changes = variables.take_changes(it)
		if not changes:
			return
		for key in changes:
			var text := _json.value(changes[key])
			if text != _fields.get(key):
				_fields[key] = text
				# The engine is not to blame: any script with a reference to an array may have changed it.
				var credit := _credit(writer, writes, key) if writes != null else ""
				_stream.line("values", str(caller, credit, ',"fields":{"', key, '":', text, "}"))


# By the engine's own doing, apart from animations and tweens, or through another reference to an array.
func may_have_changed() -> bool:
	if not attached or _look.restless or (variables and variables.digested):
		return true
	return _look.placed and node.transform != state[0]


func redraw(writer: String, writes) -> void:
	var it := object()
	if not it:
		return
	var was_shown := _shown
	var old := _components
	_shown = _is_shown(it)
	_components = _read_components(it)
	for index in old.size():
		if index == _components.size():
			_components.append([old[index][0], old[index][1].duplicate()])
			_components[index][1].visible = false
		if _components[index][0] == old[index][0]:
			_report_component(index, old[index][1], writer, writes)
		else:
			_components[index] = old[index]  # A trace cannot replace a component.
	if _components.size() > old.size():
		describe()
	if _shown != was_shown:
		for child in children:
			child.redraw(writer, {"visible": writes.get("visible")} if writes else null)


# It may have another parent, whose visibility and z_index it inherits.
func inherit(writer: String) -> void:
	var it := object()
	if it and (_shown != _is_shown(it) or (_look.canvas and _look.drawn)):
		redraw(writer, null)


func _report_component(index: int, old: Dictionary, writer: String, writes) -> void:
	var values: Dictionary = _components[index][1]
	var head := ',"object":%s,"component":%d,"type":"%s"' % [quoted, index, _components[index][0]]
	for key in values:
		if hash(values[key]) != hash(old.get(key)):
			var credit := _credit(writer, writes, key if not writes or key in writes else ANY)
			if writes != null and credit == writer and _components[index][0] == "Node" and writer.begins_with(BY_CALL):
				credit = ""  # No line of the call wrote it. It may be older, and another's doing through a FuncRef.
			_stream.line("values", str(head, credit, ',"values":{"', key, '":', _property(values[key]), "}"))


func _report_place(old, writer: String, writes) -> void:
	var at = state[0].origin
	old.origin = at
	if old == state[0]:  # It has only moved, as most do.
		_report_part("position", [at.x, at.y] if at is Vector2 else [at.x, at.y, at.z], writer, writes)
		return
	var place := _read_place()
	for key in place:
		if hash(place[key]) != hash(_place[key]):
			_report_part(key, place[key], writer, writes)


func _report_part(key: String, numbers: Array, writer: String, writes) -> void:
	_place[key] = numbers
	var credit: String = writes[key].credit if writes and key in writes else ""
	var values := Json.numbers(numbers)
	_stream.line("values", str(',"object":', quoted, writer, credit, ',"values":{"', key, '":', values, "}"))


static func _credit(writer: String, writes, key: String) -> String:
	var site = writes.get(key) if writes else null
	return writer + site.credit if site else writer


func _is_shown(it) -> bool:
	return not _look.placed or (it.visible and (not parent or parent._shown))


func _read_components(it: Object) -> Array:
	var components := _look.components(it, _shown)
	if _script_id:
		components.insert(min(_script_index, components.size()), ["Script", {}])
	return components


func _read_place() -> Dictionary:
	var it = object()
	var at = state[0].origin
	var scale = it.rect_scale if _look.control else it.scale
	scale = (scale * 1e4).round() / 1e4  # The engine works it out anew from each turned matrix.
	var turn = it.rect_rotation if _look.control else it.rotation_degrees
	if _look.canvas:
		return {"position": [at.x, at.y], "rotation": [0, 0, turn], "scale": [scale.x, scale.y]}
	return {"position": [at.x, at.y, at.z], "rotation": [turn.x, turn.y, turn.z], "scale": [scale.x, scale.y, scale.z]}


func _members(values: Dictionary) -> String:
	var parts := PoolStringArray()
	for key in values:
		parts.append('"%s":%s' % [key, _property(values[key])])
	return parts.join(",")


func _property(value) -> String:
	if value is Array:
		return Json.numbers(value)
	if value is Dictionary:
		return '{"file":%s}' % Json.text(value.file)
	return _json.value(value)
