# Listens to the signals that scripts handle. Godot calls a signal's targets in the order in which they were made, so
# this hears each emission just before the game does.
extends Reference

const Calls := preload("calls.gd")
const Causes := preload("causes.gd")
const Json := preload("json.gd")
const Lifecycle := preload("lifecycle.gd")
const Phases := preload("phases.gd")
const Registry := preload("registry.gd")
const Tracked := preload("tracked.gd")
const Vocabulary := preload("../dialect/vocabulary.gd")


# It is made after a signal's targets, so it hears each emission just after them.
class Echo:
	var report: FuncRef
	var bound: Array

	func hear(_a, _b = 0, _c = 0, _d = 0, _e = 0, _f = 0, _g = 0, _h = 0, _i = 0, _j = 0) -> void:
		report.call_func(bound[0], bound[1])


var _main_thread: Mutex
var _registry: Registry
var _calls: Calls
var _causes: Causes
var _lifecycle: Lifecycle
var _phases: Phases
var _handlers := {"queue_free": true}


func _init(recorder: Object, sites: Array) -> void:
	_main_thread = recorder.main_thread
	_registry = recorder.registry
	_calls = recorder.calls
	_causes = recorder.causes
	_lifecycle = recorder.lifecycle
	_phases = recorder.phases
	for site in sites:
		if "callback" in site:
			_handlers[site.name] = true


func listen_for(it: Tracked) -> void:
	for connection in it.object().get_incoming_connections():
		if connection.method_name in _handlers:
			listen_to(connection.source, connection.signal_name)
		follow_setter(connection.source, connection.signal_name, it.object(), connection.method_name)


# A signal that is connected to a method such as `hide` changes a node without any call of a script.
func follow_setter(source: Object, name: String, target, method: String) -> void:
	if not _is_setter(target, method) or not source.has_signal(name):
		return
	listen_to(source, name)
	for connection in source.get_signal_connection_list(name):
		if connection.target is Echo:
			source.disconnect(name, connection.target, "hear")
	var echo := Echo.new()
	echo.report = funcref(self, "_after_emission")
	echo.bound = [source.get_instance_id(), name]
	source.connect(name, echo, "hear", [echo])  # The connection keeps it alive.


func listen_to(source: Object, name: String) -> void:
	if source.has_signal(name) and not source.is_connected(name, self, "_hear"):
		source.connect(name, self, "_hear", [[source.get_instance_id(), name]])


func sender_of(source: Object, name: String) -> String:
	var sender := _registry.root if source is SceneTree else _registry.find(source)
	return ',"event":' + Json.text(name) + (',"sender":' + sender.quoted if sender else "")


func _hear(a, b = null, c = null, d = null, e = null, f = null, g = null, h = null, i = null, j = null) -> void:
	if _main_thread.try_lock() != OK:
		return
	_main_thread.unlock()
	var arguments := [a, b, c, d, e, f, g, h, i, j]
	while arguments.back() == null:
		arguments.pop_back()
	var bound: Array = arguments.pop_back()
	var source := instance_from_id(bound[0])
	var name: String = bound[1]
	if not _calls.top:
		_phases.notice_call("")
	var fields := sender_of(source, name) + _causes.arguments_of(arguments) + _cause_of(source, name)
	for connection in source.get_signal_connection_list(name):
		var target := _registry.find(connection.target)
		var deferred: bool = connection.flags & CONNECT_DEFERRED != 0
		if target and connection.method == "queue_free":
			target.cues.queue_free = _describe(source, name)
			if not deferred:
				_lifecycle.queue_free(target, target.cues.queue_free)
		elif _is_setter(connection.target, connection.method):
			_calls.callv("call_deferred" if deferred else "call", ["catch_up", target, true])
		elif connection.method in _handlers:
			_causes.expect(connection.target, connection.method, fields, deferred)


func _after_emission(instance: int, name: String) -> void:
	if _main_thread.try_lock() != OK:
		return
	_main_thread.unlock()
	var source := instance_from_id(instance)
	for connection in source.get_signal_connection_list(name) if source else []:
		if _is_setter(connection.target, connection.method):
			var how := "call_deferred" if connection.flags & CONNECT_DEFERRED else "call"
			var arguments := ["report", _describe(source, name), {Tracked.ANY: null}, true, true]
			_registry.find(connection.target).callv(how, arguments)


func _is_setter(target, method: String) -> bool:
	var changes := method.begins_with("set_") or method in Vocabulary.CHANGERS or method in Vocabulary.ADJUSTERS
	return changes and _registry.find(target) and not _registry.defines(target, method)


func _cause_of(source: Object, name: String) -> String:
	var open: Dictionary = _calls.top.request if _calls.top else {}
	if open.get("signal") == name and open.emitter == source.get_instance_id():
		return ',"cause":%d' % open.seq
	if _calls.top:
		return ""
	var collides := source is CollisionObject2D or source is CollisionObject
	var stepping := _phases.current in [Phases.PHYSICS, Phases.PHYSICS_STEP]
	return Tracked.BY_PHYSICS if collides and stepping else Tracked.BY_ENGINE


func _describe(source: Object, name: String) -> String:
	var sender := _registry.find(source)
	return ',"byEngine":' + Json.text('the signal "%s" of %s' % [name, sender.id if sender else source.get_class()])
