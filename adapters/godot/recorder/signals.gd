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
		elif connection.method in _handlers:
			_causes.expect(connection.target, connection.method, fields, deferred)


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
