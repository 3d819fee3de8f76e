# Finds the node that a statement such as `level.doors[i].position.x = 0` is about to write to, without running any
# of the game's getters.
extends Reference

const Calls := preload("calls.gd")
const Registry := preload("registry.gd")
const Tracked := preload("tracked.gd")
const Vocabulary := preload("../dialect/vocabulary.gd")

var _registry: Registry
var _calls: Calls
var _begun := {}
var _values := {}  # By property.


func _init(registry: Registry, calls: Calls) -> void:
	_registry = registry
	_calls = calls


# The site's `path` has names, and indexes into `keys`. Those that are `computed` come as the statement runs.
func begin(site: Dictionary, root, owner: Object, keys) -> void:
	if site.computed:
		_begun[site.number] = [root, owner, keys]
	else:
		_note(site, root, owner, keys)


func fill_in(site: Dictionary, slot: int, key) -> void:
	var begun = _begun.get(site.number)
	if begun:
		begun[2][slot] = key
		if slot == site.computed.back():
			_begun.erase(site.number)
			_note(site, begun[0], begun[1], begun[2])


func _note(site: Dictionary, value, owner: Object, keys) -> void:
	var target: Tracked = _registry.tracked.get(owner.get_instance_id()) if owner and site.member else null
	var property = site.member  # Of `target`, or null if the site's method is called on it.
	var path: Array = site.path
	for index in path.size() + 1:
		var step = path[index] if index < path.size() else null
		if step is int:
			step = keys[step]
		var found: Tracked = null
		if is_instance_valid(value):
			found = _registry.root if value is SceneTree else _registry.tracked.get(value.get_instance_id())
			if found:
				target = found
				property = step
		if step == null or (site.assigns and index + 1 == path.size()):
			break
		value = _step_into(value, found, step)
	if target:
		if not property is String:
			_calls.note_write(target, site, site.values)
			return
		if not property in _values:
			_values[property] = Vocabulary.values_of(property)
		_calls.note_write(target, site, _values[property], typeof(value) in [TYPE_NIL, TYPE_OBJECT])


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
