# The functions that rewritten scripts call; see dialect/statements.gd. A `site` is an index into the table of their
# places. Only the main thread is recorded: it holds `main_thread`, so that no other can.
extends Node

const Calls := preload("calls.gd")
const Causes := preload("causes.gd")
const Coroutines := preload("coroutines.gd")
const Guard := preload("guard.gd")
const Lifecycle := preload("lifecycle.gd")
const LogTail := preload("log_tail.gd")
const Phases := preload("phases.gd")
const Registry := preload("registry.gd")
const Requests := preload("requests.gd")
const Tracked := preload("tracked.gd")
const Writes := preload("writes.gd")

var main_thread := Mutex.new()
var sites: Array
var registry: Registry
var calls: Calls
var causes: Causes
var coroutines: Coroutines
var lifecycle: Lifecycle
var log_tail: LogTail
var phases: Phases
var requests: Requests
var writes: Writes

var _unheard := 0
var _threaded := -1  # A function that ran on another thread.
var _constructed := {}  # The sites of the `_init` functions that an object ran before it could be introduced.


func enter(site: int, object: Object) -> Guard:
	if main_thread.try_lock() != OK:
		_threaded = site if _threaded < 0 else _threaded
		return null
	main_thread.unlock()
	if _unheard > 0 or not object:  # A Reference that is being released has no `self`.
		return null
	var function: Dictionary = sites[site]
	var instance := object.get_instance_id()
	var fields := causes.take(instance, function.name) if function.name in causes.expected else ""
	var caller = calls.top
	if caller and caller.instance == instance and not fields and not function.callback:
		return null
	var owner = registry.tracked.get(instance)
	if not owner or not owner.attached or function.name == "_exit_tree":
		owner = _owner_of(object, function, fields)
		if not owner:
			return null
	if not caller:
		phases.notice_call(function.name)
		if not fields and not function.callback:
			fields = owner.cues.get(function.name, Calls.BY_ENGINE)
	if lifecycle.leaving:
		lifecycle.reap()
	var guard := Guard.new()
	guard.recorder = self
	guard.level = calls.depth
	calls.begin(owner, function, fields)
	return guard


func enter_unheard() -> Guard:
	if not _is_recording():
		return null
	_unheard += 1
	var guard := Guard.new()
	guard.recorder = self
	guard.level = Guard.UNHEARD
	return guard


func leave(level: int, wait: Dictionary) -> void:
	if level == Guard.UNHEARD:
		_unheard -= 1
	elif _is_recording():
		if level >= 0:
			calls.end(level)
		if wait:
			coroutines.drop(wait)


func enter_coroutine(site: int, object: Object) -> Guard:
	var guard := enter(site, object)
	if not guard:
		guard = Guard.new()
		guard.recorder = self
	guard.wait = {"function": sites[site].name, "instance": object.get_instance_id() if object else 0}
	return guard


func wait_for(guard: Guard, source):
	guard.wait.source = source.get_instance_id() if is_instance_valid(source) else 0
	return source


func wait(site: int, guard: Guard, signal_name):
	if _is_recording() and signal_name is String:
		coroutines.suspend(guard, sites[site], signal_name)
	return signal_name


func resume(guard: Guard, result):
	if _is_recording():
		if not calls.top:
			phases.notice_call("")
		coroutines.resume(guard)
	return result


func write_own(site: int, object: Object) -> void:
	if object and _is_recording():
		var target = registry.tracked.get(object.get_instance_id())
		if target:
			var place: Dictionary = sites[site]
			calls.note_write(target, place, place.values)


func write(site: int, root, object: Object, keys = null):
	var place: Dictionary = sites[site]
	if (typeof(root) >= TYPE_OBJECT or place.member) and _is_recording():
		var target = registry.tracked.get(root.get_instance_id()) if place.direct and is_instance_valid(root) else null
		if target:
			calls.note_write(target, place, place.values)
		else:
			writes.begin(place, root, object, keys)
	return root


func index(site: int, slot: int, key):
	if _is_recording():
		writes.fill_in(sites[site], slot, key)
	return key


func made(site: int, object):
	if _is_recording() and calls.top and is_instance_valid(object) and object is Node:
		if not registry.find(object) and not object.get_parent():
			calls.settle()
			registry.spawn(object, sites[site].name, calls.asker(sites[site]))
	return object


func ask(site: int, target, arguments: Array, held: Array):
	held.clear()
	for argument in arguments:
		held.append(argument)
	var place: Dictionary = sites[site]
	var of_engine: bool = _is_recording() and is_instance_valid(target)
	of_engine = of_engine and (place.of_base or not registry.defines(target, place.name))
	held.append(requests.begin(place.name, place, target, arguments) if of_engine else null)
	return target


func done(result, held: Array):
	if held and held.back():
		requests.end(held.back(), result)
	held.clear()
	return result


func printing(site: int) -> int:
	if _is_recording():
		calls.settle()
	return site


func printed(site: int, _result) -> void:
	if _is_recording() and log_tail.has_news():
		log_tail.report(calls.speaker(), sites[site].at)


func _is_recording() -> bool:
	if main_thread.try_lock() != OK:
		return false
	main_thread.unlock()
	return _unheard == 0


# Null for a function that counts as part of its caller: one of an object that is no node, or is still being made.
func _owner_of(object: Object, function: Dictionary, fields: String) -> Tracked:
	var owner: Tracked = registry.tracked.get(object.get_instance_id())
	if function.name == "_init" and not owner:
		if object is Node:
			_constructed[object.get_instance_id()] = _constructed.get(object.get_instance_id(), []) + [function]
		return null
	if function.name == "_enter_tree" and object is Node and object.is_inside_tree():
		lifecycle.attach(object)
	elif owner and owner.attached:
		lifecycle.begin_exit(owner)
	var on_its_own: bool = not calls.top and not object is Node and not function.name in ["_notification", "_set"]
	return lifecycle.track(object) if fields or on_its_own else registry.find(object)
