# Finds the node that a statement such as `level.doors[i].position.x = 0` is about to write to, without running any
# of the game's getters.
extends Reference

const Calls := preload("calls.gd")
const Registry := preload("registry.gd")
const Tracked := preload("tracked.gd")
const Vocabulary := preload("../dialect/vocabulary.gd")

var _registry: Registry
var _calls: Calls


func _init(registry: Registry, calls: Calls) -> void:
	_registry = registry
	_calls = calls


# The site's `path` has names, and indexes into `keys`.
func note(site: Dictionary, value, owner: Object, keys) -> void:
	var target: Tracked = _registry.tracked.get(owner.get_instance_id()) if owner and site.member else null
	var property = site.member  # Of `target`, or null if the site's method is called on it.
	var path: Array = site.path
	for index in path.size() + 1:
		var step = path[index] if index < path.size() else null
		if step is int:
			step = keys[step]
		var found: Tracked = null
		if typeof(value) == TYPE_OBJECT and is_instance_valid(value):
			found = _registry.root if value is SceneTree else _registry.tracked.get(value.get_instance_id())
			if found:
				target = found
				property = step
		if step == null or (site.assigns and index + 1 == path.size()):
			break
		value = _step_into(value, found, step)
	if target:
		var values: Array = Vocabulary.values_of(property) if property is String else site.values
		if not values or not values[0] in Vocabulary.PLACE:
			values = values + [Tracked.ANY]
		_calls.note_write(target, site, values)


func _step_into(value, tracked: Tracked, step):
	match typeof(value):
		TYPE_DICTIONARY:
			return value.get(step)
		TYPE_ARRAY:
			var inside: bool = (step is int or step is float) and step < value.size() and -step <= value.size()
			return value[step] if inside else null
		TYPE_OBJECT:
			if not step is String or not is_instance_valid(value):
				return null
			var variables = tracked.variables if tracked and not value is SceneTree else _registry.variables_of(value)
			var index: int = variables.names.find(step) if variables else -1
			if index >= 0:
				return variables.read(value)[index]
			return ClassDB.class_get_property(value, step) if step in Vocabulary.NODE_PROPERTIES else null
	return null
