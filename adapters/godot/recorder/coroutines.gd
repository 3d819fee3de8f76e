# A yield ends its call and leaves a pending request. What follows it is a new call, which that request caused.
extends Reference

const Calls := preload("calls.gd")
const Guard := preload("guard.gd")
const Json := preload("json.gd")
const Lifecycle := preload("lifecycle.gd")
const Registry := preload("registry.gd")
const Signals := preload("signals.gd")
const Tracked := preload("tracked.gd")

var _registry: Registry
var _calls: Calls
var _lifecycle: Lifecycle
var _signals: Signals


func _init(recorder: Object) -> void:
	_registry = recorder.registry
	_calls = recorder.calls
	_lifecycle = recorder.lifecycle
	_signals = recorder.signals


func suspend(guard: Guard, site: Dictionary, name: String) -> void:
	var wait := guard.wait
	var source := instance_from_id(wait.source) if name and wait.get("source") else null
	var owner: Tracked = _registry.tracked.get(wait.instance, _calls.top.owner if _calls.top else null)
	_calls.settle()
	if owner and (source or not name):
		var until := '%s emits "%s"' % [_name_of(source), name] if source else "it is resumed"
		var fields: String = ',"due":{"until":%s}' % Json.text(until)
		wait.seq = _lifecycle.request("yield", owner, _calls.asker(site) + fields)
		wait.owner = owner
		wait.site = {"name": "", "per_frame": false, "call": ',"call":"%s (resumed)"%s' % [wait.function, site.at], "at": site.at}
		wait.fields = ',"cause":%d%s' % [wait.seq, _signals.sender_of(source, name) if source else ""]
		owner.waits[wait.seq] = true
	if guard.level >= 0:
		_calls.end(guard.level)
		guard.level = -1
	if not "state" in wait:
		wait.state = Reference.new().get_instance_id() + 1  # The engine is about to make it.


func resume(guard: Guard) -> void:
	var wait := guard.wait
	if not "seq" in wait:
		return
	var owner: Tracked = wait.owner
	_end(wait, "done")
	_watch_completion(guard)
	guard.level = _calls.depth
	_calls.begin(owner if owner.object() else _registry.root, wait.site, wait.fields)


# What it waited for is gone.
func drop(wait: Dictionary) -> void:
	if "seq" in wait:
		_end(wait, "dropped")


# A finished coroutine keeps its locals, and so its guard, for as long as its caller keeps its state.
func _watch_completion(guard: Guard) -> void:
	var state := instance_from_id(guard.wait.state) if guard.wait.state else null
	guard.wait.state = 0
	if state is GDScriptFunctionState:
		state.connect("completed", self, "_on_completed", [guard.get_instance_id()])


# The engine leaves out a result that is null.
func _on_completed(result, id = null) -> void:
	var guard := instance_from_id(result if id == null else id) as Guard
	if guard and guard.level >= 0:
		_calls.end(guard.level)
		guard.level = -1


func _end(wait: Dictionary, outcome: String) -> void:
	if wait.owner.waits.erase(wait.seq):
		_lifecycle.end_request(wait.seq, wait.owner, outcome)
	wait.erase("seq")


func _name_of(source: Object) -> String:
	var tracked := _registry.find(source)
	if tracked:
		return tracked.id
	if source is SceneTreeTimer:
		return "a timer of %s s" % stepify(source.time_left, 0.001)
	if source is GDScriptFunctionState:
		return "another coroutine"
	return "the tree" if source is SceneTree else "a " + source.get_class()
