# The member variables of one script instance.
extends Reference

const Json := preload("json.gd")

var names := []
var values := []  # As `read` gave them.
var digested := []  # The indexes of the values that can change in place, or that a reference would keep alive.

var _readers := []  # The functions that the rewriter added, one for each class.
var _only_reader: String
var _json: Json


func _init(readers: Array, variable_names: Array, json: Json) -> void:
	_json = json
	_readers = readers
	_only_reader = readers[0] if readers.size() == 1 else ""
	names = variable_names


func read(object: Object) -> Array:
	var found := []
	for reader in _readers:
		found += object.call(reader)
	return found


# The new values by name, or null.
func take_changes(object: Object):
	var seen: Array = object.call(_only_reader) if _only_reader else read(object)
	var now := seen
	if digested:
		seen = now.duplicate()
		for index in digested:
			seen[index] = _json.digest(now[index])
	if seen == values:
		return null
	var changes := {}
	var first := values.empty()
	values.resize(now.size())
	for index in now.size():
		var old = values[index]
		if first or typeof(old) != typeof(seen[index]) or old != seen[index]:
			var value = now[index]
			changes[names[index]] = value
			if typeof(value) >= TYPE_OBJECT and not index in digested and not _is_node(value):
				digested.append(index)
			values[index] = _json.digest(value) if index in digested else value
	return changes


static func _is_node(value) -> bool:
	return is_instance_valid(value) and value is Node
