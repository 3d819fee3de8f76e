# Godot's values as those of a trace. Its own writer gives a bare `inf`, and control characters as they are.
extends Reference

const MOST_ITEMS := 32
const DEPTH := 3
const LONGEST_TEXT := 2000

var _tracked: Dictionary
var _fields_of: FuncRef  # Gives those of a Reference with a script, or null.


func _init(tracked: Dictionary, fields_of: FuncRef) -> void:
	_tracked = tracked
	_fields_of = fields_of


static func text(string: String) -> String:
	if string.length() > LONGEST_TEXT:
		string = string.left(LONGEST_TEXT) + "..."
	var quoted := string.json_escape()
	if string.strip_escapes() != string:
		quoted = string.replace("\\", "\\\\").replace('"', '\\"')
		for code in range(1, 32):
			quoted = quoted.replace(char(code), "\\u%04x" % code)
	return '"' + quoted + '"'


static func number(real: float) -> String:
	if abs(real) < 1e15:
		return str(real)
	if is_nan(real) or is_inf(real):
		return '{"number":"%s"}' % ("nan" if is_nan(real) else "inf" if real > 0 else "-inf")
	var exponent := int(log(abs(real)) / log(10))
	return "%.12fe%d" % [real / pow(10, exponent), exponent]


static func numbers(reals: Array) -> String:
	var plain := str(reals)
	if not "n" in plain:  # Neither inf nor nan.
		return plain
	var parts := PoolStringArray()
	for real in reals:
		parts.append(number(real))
	return "[" + parts.join(",") + "]"


# Changes with all that `value` would show, and keeps nothing alive.
func digest(any, depth := DEPTH) -> int:
	var fields = _fields(any, depth)
	if fields:
		return hash(any) + digest(fields, depth - 1)
	var items = any.values() if any is Dictionary else any
	if not items is Array:
		return hash(any)
	var sum: int = items.size()
	if depth > 0:
		for index in min(items.size(), MOST_ITEMS):
			var item = items[index]
			sum = sum * 31 + (hash(item) if typeof(item) < TYPE_DICTIONARY else digest(item, depth - 1))
	return sum


func value(any, depth := DEPTH) -> String:
	match typeof(any):
		TYPE_REAL:
			return number(any)
		TYPE_VECTOR2:
			return '{"vector":%s}' % numbers([any.x, any.y, 0])
		TYPE_INT:
			return str(any)
		TYPE_BOOL:
			return "true" if any else "false"
		TYPE_NIL:
			return "null"
		TYPE_STRING, TYPE_NODE_PATH:
			return text(any)
		TYPE_VECTOR3:
			return '{"vector":%s}' % numbers([any.x, any.y, any.z])
		TYPE_COLOR:
			return '{"color":"#%s"}' % any.to_html(false)
		TYPE_RECT2:
			return '{"rect":%s}' % numbers([any.position.x, any.position.y, any.size.x, any.size.y])
		TYPE_OBJECT:
			return _object(any, depth)
		TYPE_DICTIONARY:
			return _table(any, depth)
	if typeof(any) >= TYPE_ARRAY:
		return _list(any, depth)
	return _opaque("RID" if typeof(any) == TYPE_RID else str(any))


func _opaque(what: String) -> String:
	return '{"opaque":%s}' % text(what)


# Only of an object that a variable itself holds: a list of bullets would cost milliseconds in each frame.
func _fields(any, depth: int):
	return _fields_of.call_func(any) if depth == DEPTH and is_instance_valid(any) and any is Reference else null


func _object(object, depth: int) -> String:
	if not is_instance_valid(object):
		return "null" if object == null else _opaque("a freed object")
	var tracked = _tracked.get(object.get_instance_id())
	if tracked:
		return '{"object":%s}' % tracked.quoted
	var fields = _fields(object, depth)
	if fields:
		return _table(fields, depth - 1)
	var path: String = object.resource_path if object is Resource else ""
	return _opaque(path if path.begins_with("res://") else object.get_class())


func _list(items, depth: int) -> String:
	if depth == 0:
		return _opaque("%d items" % items.size())
	var parts := PoolStringArray()
	for index in min(items.size(), MOST_ITEMS):
		parts.append(value(items[index], depth - 1))
	if items.size() > MOST_ITEMS:
		parts.append(_opaque("%d more" % (items.size() - MOST_ITEMS)))
	return '{"list":[%s]}' % parts.join(",")


func _table(table: Dictionary, depth: int) -> String:
	if depth == 0:
		return _opaque("%d entries" % table.size())
	var parts := {}
	for key in table:
		if parts.size() == MOST_ITEMS:
			parts['"..."'] = '"...":' + _opaque("%d more" % (table.size() - MOST_ITEMS))
			break
		var name := text(str(key) if typeof(key) < TYPE_RID else "%s %d" % [value(key, 0), parts.size()])
		parts[name] = name + ":" + value(table[key], depth - 1)
	return '{"table":{%s}}' % PoolStringArray(parts.values()).join(",")
