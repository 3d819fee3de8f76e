# Follows what a script leaves to the engine's queue. Two calls of our own go into that queue, just before and just
# after the game's, and all that happens between them is credited to the line that asked.
extends Reference

const Calls := preload("calls.gd")
const Causes := preload("causes.gd")
const Json := preload("json.gd")
const Lifecycle := preload("lifecycle.gd")
const Phases := preload("phases.gd")
const Registry := preload("registry.gd")
const Vocabulary := preload("../dialect/vocabulary.gd")

var _registry: Registry
var _calls: Calls
var _causes: Causes
var _lifecycle: Lifecycle
var _phases: Phases
var _requests: Reference


func _init(recorder: Object, requests: Reference) -> void:
	_registry = recorder.registry
	_calls = recorder.calls
	_causes = recorder.causes
	_lifecycle = recorder.lifecycle
	_phases = recorder.phases
	_requests = requests


func ask(asked: Dictionary, targets: Array, request: String, arguments: Array, group: String) -> void:
	open(asked)
	asked.event = arguments.pop_front()
	asked.sets = request == "set_deferred"
	asked.arguments = arguments
	var fields: String = _calls.asker(asked.site) + ',"event":' + Json.text(asked.event) + _phases.deferred_due()
	fields += ',"value":' + Json.text(group) if request == "call_group" else _causes.arguments_of(arguments)
	for target in targets:
		var it := _registry.root if target is SceneTree else _registry.find(target)
		if not it and target.get_script() and _calls.top:
			it = _lifecycle.track(target)
		if it:
			asked.later.append([it, _lifecycle.request(request, it, fields), target.get_instance_id()])


func open(asked: Dictionary) -> void:
	asked.later = []
	asked.by = _calls.top.by if _calls.top else Calls.BY_ENGINE
	call_deferred("_before", asked)


func close(asked: Dictionary) -> void:
	asked.closed = true
	_phases.deferred_calls += 1
	call_deferred("_after", asked)


func _before(asked: Dictionary) -> void:
	if not "closed" in asked:  # The script failed as it asked.
		return
	_phases.notice_deferred()
	_calls.settle()
	_calls.push(asked.by, "", _registry.root, asked.site)
	_calls.top.request = asked
	asked.inner = []
	for entry in asked.later:
		var target := instance_from_id(entry[2])
		_lifecycle.end_request(entry[1], entry[0], "done" if target else "dropped")
		if not target:
			continue
		_calls.note_write(entry[0], asked.site, Vocabulary.values_of(asked.event))
		_causes.expect(target, asked.event, ',"cause":%d' % entry[1] + _causes.arguments_of(asked.arguments))
		if asked.event in Vocabulary.REQUESTS and not asked.sets and not _registry.defines(target, asked.event):
			asked.inner.push_front(_requests.begin(asked.event, asked.site, target, asked.arguments.duplicate()))


func _after(asked: Dictionary) -> void:
	_phases.deferred_calls -= 1
	for inner in asked.inner:
		_requests.end(inner, OK)
	asked.inner = []
	_lifecycle.reap()
	_calls.end(0)
