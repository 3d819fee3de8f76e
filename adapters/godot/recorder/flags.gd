# Tells when a node is left out of _process or _physics_process, and why.
extends Reference

const Calls := preload("calls.gd")
const Lifecycle := preload("lifecycle.gd")
const Stream := preload("stream.gd")
const Tracked := preload("tracked.gd")
const SETTERS := {"_process": "set_process", "_physics_process": "set_physics_process"}
const REASONS := {"_process": "processOff", "_physics_process": "physicsProcessOff"}

var _stream: Stream
var _lifecycle: Lifecycle
var _nodes := {"_process": {}, "_physics_process": {}}
var _paused := false
var _pause := ""  # The `cause` of the last change to what is paused.


func _init(stream: Stream, lifecycle: Lifecycle) -> void:
	_stream = stream
	_lifecycle = lifecycle


func watch(it: Tracked) -> void:
	for callback in it.suspensions:
		_nodes[callback][it] = true


# The engine sets flags too, as a VisibilityEnabler does, so all are looked at before each pass.
func check_all(callback: String) -> void:
	for it in _nodes[callback].keys():
		if it.attached and callback in it.suspensions:
			check(it, callback, "")
		elif not it.object():
			_nodes[callback].erase(it)


func check(it: Tracked, callback: String, cause: String) -> void:
	var on: bool = it.node.is_processing() if callback == "_process" else it.node.is_physics_processing()
	var reasons: Dictionary = it.suspensions[callback]
	if on and not _paused and not reasons:
		return
	if on == reasons.has(REASONS[callback]):
		if not cause:
			var fields := Calls.BY_ENGINE + ',"value":' + to_json(on)
			cause = ',"cause":%d' % _lifecycle.request(SETTERS[callback], it, fields)
		_toggle(it, callback, REASONS[callback], cause)
	_check_pause(it, callback)


# After a script has set the tree's `paused` or a node's `pause_mode`.
func follow_pause(it: Tracked, asker: String) -> void:
	var paused: bool = Engine.get_main_loop().paused
	if paused != _paused:
		_paused = paused
		_pause = ',"cause":%d' % _lifecycle.request("set_pause", it, asker + ',"value":' + to_json(paused))
	elif it.parent and it.object():
		var mode: String = ["inherit", "stop", "process"][it.node.pause_mode]
		var seq := _lifecycle.request("set_pause_mode", it, asker + ',"value":"%s"' % mode)
		_pause = ',"cause":%d' % seq if paused else _pause
	for callback in _nodes:
		for node in _nodes[callback]:
			if node.attached and callback in node.suspensions:
				_check_pause(node, callback)


func _check_pause(it: Tracked, callback: String) -> void:
	if it.attached and it.node.can_process() == it.suspensions[callback].has("paused"):
		_toggle(it, callback, "paused", _pause)


func _toggle(it: Tracked, callback: String, reason: String, cause: String) -> void:
	var reasons: Dictionary = it.suspensions[callback]
	var resumed := reasons.erase(reason)
	if not resumed:
		reasons[reason] = true
	var fields := ',"call":"%s","reason":"%s"%s' % [callback, reason, cause]
	_stream.note("resumed" if resumed else "suspended", it.quoted, fields)
