# Knows which functions the engine is about to call, and why: for a signal, or because a script deferred them.
extends Reference

const Calls := preload("calls.gd")
const Json := preload("json.gd")
const Registry := preload("registry.gd")


class Expected:
	var instance: int
	var depth: int
	var fields: String
	var deferred: bool
	var frames := 0


var expected := {}  # By the function's name.

var _registry: Registry
var _calls: Calls


func _init(registry: Registry, calls: Calls) -> void:
	_registry = registry
	_calls = calls


func expect(target: Object, function: String, fields: String, deferred := false) -> void:
	var call := Expected.new()
	call.instance = target.get_instance_id()
	call.depth = 0 if deferred else _calls.depth
	call.fields = fields
	call.deferred = deferred
	if not function in expected:
		expected[function] = []
	expected[function].insert(expected[function].size() if deferred else 0, call)


# The fields of the call that begins, or "" if it is not expected.
func take(instance: int, function: String) -> String:
	var waiting: Array = expected[function]
	for index in waiting.size():
		var call: Expected = waiting[index]
		if call.instance == instance and call.depth == _calls.depth:
			waiting.remove(index)
			if waiting.empty():
				expected.erase(function)
			return call.fields
	return ""


# Some never come, as when a handler is disconnected during the emission or is not recorded.
func forget_stale() -> void:
	for function in expected.keys():
		var kept := []
		for call in expected[function]:
			call.frames += 1
			if call.deferred and call.frames < 2:
				kept.append(call)
		expected[function] = kept
		if kept.empty():
			expected.erase(function)


func arguments_of(arguments: Array) -> String:
	if arguments.empty():
		return ""
	var fields := ',"exactValue":' + _registry.json.value(arguments[0] if arguments.size() == 1 else arguments, 2)
	for argument in arguments:
		var other := _registry.find(argument)
		if other:
			return fields + ',"other":' + other.quoted
	return fields
