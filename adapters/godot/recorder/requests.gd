# Records what a script asks of the engine. `begin` comes just before the engine's method and `end` just after it.
extends Reference

const Calls := preload("calls.gd")
const Causes := preload("causes.gd")
const Deferred := preload("deferred.gd")
const Flags := preload("flags.gd")
const Json := preload("json.gd")
const Lifecycle := preload("lifecycle.gd")
const Phases := preload("phases.gd")
const Registry := preload("registry.gd")
const Signals := preload("signals.gd")
const Tracked := preload("tracked.gd")

var _registry: Registry
var _calls: Calls
var _causes: Causes
var _lifecycle: Lifecycle
var _phases: Phases
var _flags: Flags
var _signals: Signals
var _deferred: Deferred


func _init(recorder: Object) -> void:
	_registry = recorder.registry
	_calls = recorder.calls
	_causes = recorder.causes
	_lifecycle = recorder.lifecycle
	_phases = recorder.phases
	_flags = recorder.flags
	_signals = recorder.signals
	_deferred = Deferred.new(recorder, self)


func begin(method: String, site: Dictionary, target: Object, arguments: Array) -> Dictionary:
	_calls.settle()
	var open := {"method": method, "site": site, "seq": -1, "object": null}
	var asker := _calls.asker(site)
	var first = arguments[0] if arguments else null
	var it := _registry.find(target)
	if method == "connect" and first is String:
		_signals.listen_to(target, first)
		if arguments.size() > 2 and arguments[2] is String:
			_signals.follow_setter(target, first, arguments[1], arguments[2])
	elif method == "emit_signal" and first is String:
		_emit(open, target, arguments, asker)
	elif method in ["call_deferred", "set_deferred"] and first is String:
		_deferred.ask(open, [target], method, arguments, "")
	elif target is SceneTree:
		_begin_on_tree(open, target, arguments, asker)
	elif it and it.node:
		_begin_on_node(open, it, arguments, asker)
	if _calls.top:
		open.outer = _calls.top.request
		_calls.top.request = open
	return open


func end(open: Dictionary, result) -> void:
	_calls.settle()
	var it: Tracked = open.object
	var cause: String = ',"cause":%d' % open.seq
	if _lifecycle.leaving:
		_lifecycle.reap(false, cause)
	match open.method if it else "":
		"add_child", "remove_child", "move_child":
			if open.failed:
				_lifecycle.end_request(open.seq, it, "dropped")
			elif it.object():
				_lifecycle.follow_parent(it, open.method == "move_child" or open.get("placed", false))
		"free":
			if not it.object():
				_lifecycle.destroy(it, cause)
		"set_process", "set_physics_process":
			if open.method.trim_prefix("set") in it.suspensions:
				_flags.check(it, open.method.trim_prefix("set"), cause)
		"set_script":
			_registry.replace_script(it)
			_flags.watch(it)
		"change_scene":
			if result is int and result == OK:
				open.seq = _lifecycle.request("change_scene", it, open.fields + _phases.deferred_due())
				_lifecycle.mark(it, open.seq)
	if "later" in open:
		_deferred.close(open)
	if _calls.top and "outer" in open:
		_calls.top.request = open.outer


func _begin_on_node(open: Dictionary, it: Tracked, arguments: Array, asker: String) -> void:
	var method: String = open.method
	if method == "add_child_below_node":
		arguments = arguments.slice(1, 1)
		open.placed = true
		method = "add_child"
	elif method in ["raise", "replace_by"] and it.parent:
		arguments = [it.node]
		it = it.parent
		method = "move_child" if method == "raise" else "remove_child"
	open.method = method
	var first = arguments[0] if arguments else null
	match method:
		"add_child", "remove_child", "move_child":
			if is_instance_valid(first) and first is Node:
				open.object = _lifecycle.track(first)
				open.failed = first == it.node or first.get_parent() != (null if method == "add_child" else it.node)
				var parent: String = ',"parent":' + it.quoted if method != "remove_child" else ""
				open.seq = _lifecycle.request(method, open.object, asker + parent)
		"queue_free":
			_lifecycle.queue_free(it, asker)
		"free", "set_process", "set_physics_process":
			open.object = it
			var value := ',"value":' + to_json(not not first) if arguments else ""
			open.seq = _lifecycle.request(method, it, asker + value)
		"set_script":
			open.object = it


func _begin_on_tree(open: Dictionary, tree: SceneTree, arguments: Array, asker: String) -> void:
	var flags = arguments.pop_front() if open.method == "call_group_flags" else 0
	if open.method in ["change_scene", "change_scene_to", "reload_current_scene"]:
		var scene = arguments[0] if arguments else tree.current_scene.filename if tree.current_scene else ""
		open.method = "change_scene"
		open.object = _registry.find(tree.current_scene)
		open.fields = asker + ',"value":' + Json.text(scene.resource_path if scene is Resource else str(scene))
		_deferred.open(open)
	elif arguments.size() >= 2 and arguments[0] is String and arguments[1] is String and flags is int:
		var group: String = arguments.pop_front()
		var members := tree.get_nodes_in_group(group)
		if flags & SceneTree.GROUP_CALL_REALTIME:
			for node in members:
				if arguments[0] == "queue_free":
					_lifecycle.queue_free(_registry.find(node), asker)
				else:
					_calls.note_write(_registry.find(node), open.site, [Tracked.ANY])
		elif not flags & SceneTree.GROUP_CALL_UNIQUE:
			var request := "set_deferred" if open.method == "set_group" else "call_group"
			_deferred.ask(open, members, request, arguments, group)


func _emit(open: Dictionary, emitter: Object, arguments: Array, asker: String) -> void:
	var name: String = arguments.pop_front()
	var it := _registry.find(emitter)
	if not it and _calls.top:
		it = _calls.top.owner
	if it:
		open["signal"] = name
		open.emitter = emitter.get_instance_id()
		var fields := ',"event":' + Json.text(name) + _causes.arguments_of(arguments)
		open.seq = _lifecycle.request("emit_signal", it, asker + fields)
		_signals.listen_to(emitter, name)
