# Follows Godot's main loop without a node in the tree, which the game would see. Two signals of the tree, a deferred
# call of our own and an object that waits in the queue of queue_free tell where a frame is.
extends Reference

signal ending(phase)
signal frame_ending

const Stream := preload("stream.gd")

# As in profile.json.
enum {
	LOAD, INPUT, PHYSICS, PHYSICS_FRAME, PHYSICS_PROCESS, PHYSICS_DEFERRED, PHYSICS_FREE, PHYSICS_STEP,
	IDLE_FRAME, INTERNAL_PROCESS, PROCESS, DEFERRED, FREE, TIMERS
}


class Sentinel:
	extends Object
	signal freed

	func _notification(what: int) -> void:
		if what == NOTIFICATION_PREDELETE:
			emit_signal("freed")


var current: int = LOAD
var tree: SceneTree
var deferred_calls := 0  # Those of the game that are known to wait.

var _stream: Stream
var _names: Array
var _step := -1
var _steps := 0
var _watching_frees := false
var _seq_seen := -1


func _init(stream: Stream, profile: Dictionary) -> void:
	_stream = stream
	for phase in profile.phases:
		_names.append(phase if phase is String else phase.name)
	stream.begin_phase(_names[LOAD])


func follow(scene_tree: SceneTree) -> void:
	tree = scene_tree
	tree.connect("physics_frame", self, "_on_physics_frame")
	tree.connect("idle_frame", self, "_on_idle_frame")


# The engine is about to call a script. Nothing else announces a physics step, or the passes over the scripts.
func notice_call(name: String) -> void:
	if current <= INPUT or current == PHYSICS_STEP:
		if Engine.is_in_physics_frame() and Engine.get_physics_frames() != _step:
			_begin_step()
	elif name == "_physics_process" and current == PHYSICS_FRAME:
		_reach(PHYSICS_PROCESS)
	elif name == "_process" and current == INTERNAL_PROCESS:
		_reach(PROCESS)
		call_deferred("notice_deferred")


func notice_deferred() -> void:
	if current == PHYSICS_FRAME or current == PHYSICS_PROCESS:
		_reach(PHYSICS_DEFERRED)
	elif current == INTERNAL_PROCESS or current == PROCESS:
		_reach(DEFERRED)


# The `due` of a call that is deferred now.
func deferred_due() -> String:
	if current <= PHYSICS_DEFERRED:
		return _due(PHYSICS_DEFERRED, false)
	if current in [INTERNAL_PROCESS, PROCESS]:
		return _due(DEFERRED, false)
	return _due(current + 1 if current in [PHYSICS_FREE, FREE] else current, false)


# The `due` of a node that is queued now.
func free_due() -> String:
	watch_frees()
	if current <= PHYSICS_FREE or current == TIMERS:
		return _due(PHYSICS_FREE, current == TIMERS)
	return _due(FREE, false)


func watch_frees() -> void:
	if tree and not _watching_frees:
		_watching_frees = true
		_queue_sentinel("_on_frees_begin")


func end_frame() -> void:
	emit_signal("ending", current)
	emit_signal("frame_ending")
	var seconds := tree.root.get_process_delta_time() if tree and current != LOAD else 0.0
	_stream.end_frame(',"seconds":%s,"fixedSteps":%d' % [seconds, _steps])
	_steps = 0
	current = INPUT
	_stream.begin_phase(_names[INPUT])


func _due(phase: int, next_frame: bool) -> String:
	var frame := _stream.frame + int(next_frame or current == LOAD)
	return ',"due":{"frame":%d,"phase":"%s"}' % [frame, _names[phase]]


func _begin(phase: int) -> void:
	emit_signal("ending", current)
	current = phase
	_stream.begin_phase(_names[phase])


func _reach(phase: int) -> void:
	while current < phase:
		_begin(current + 1)


func _begin_step() -> void:
	_leave_load()
	_step = Engine.get_physics_frames()
	_steps += 1
	_begin(PHYSICS)
	watch_frees()
	call_deferred("notice_deferred")


func _leave_load() -> void:
	if current == LOAD:
		end_frame()
	_stream.await_leave()


func _on_physics_frame() -> void:
	notice_call("")
	_reach(PHYSICS_FRAME)


func _on_idle_frame() -> void:
	_leave_load()
	_begin(IDLE_FRAME)
	watch_frees()
	call_deferred("_after_deferred", "_reach", [INTERNAL_PROCESS])


# Goes to the back of the queue for as long as the calls in it do anything.
func _after_deferred(method: String, arguments: Array, first := true) -> void:
	if first or _seq_seen != _stream.seq or deferred_calls > 0:
		_seq_seen = _stream.seq
		call_deferred("_after_deferred", method, arguments, false)
	else:
		callv(method, arguments)


func _queue_sentinel(method: String) -> void:
	var sentinel := Sentinel.new()
	sentinel.connect("freed", self, method)
	tree.queue_delete(sentinel)


func _on_frees_begin() -> void:
	if current > PHYSICS:  # Otherwise the game is quitting.
		_reach(PHYSICS_FREE if current <= PHYSICS_FREE else FREE)
		_seq_seen = _stream.seq
		_queue_sentinel("_on_frees_end")


func _on_frees_end() -> void:
	if _seq_seen != _stream.seq:
		_on_frees_begin()
		return
	_watching_frees = false
	_begin(current + 1)
	if current == TIMERS:
		call_deferred("_after_deferred", "end_frame", [])
