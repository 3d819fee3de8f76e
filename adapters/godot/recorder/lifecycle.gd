# The transitions of nodes: into the tree, out of it, to another parent and to their end.
extends Reference

const Calls := preload("calls.gd")
const Phases := preload("phases.gd")
const Registry := preload("registry.gd")
const Stream := preload("stream.gd")
const Tracked := preload("tracked.gd")

var leaving := []  # They have left the tree. Whether for good shows only when the engine is done with them.

var _stream: Stream
var _registry: Registry
var _calls: Calls
var _phases: Phases


func _init(stream: Stream, registry: Registry, calls: Calls, phases: Phases) -> void:
	_stream = stream
	_registry = registry
	_calls = calls
	_phases = phases


func request(name: String, it: Tracked, fields: String) -> int:
	return _stream.record("request", str(',"request":"', name, '","object":', it.quoted, fields))


func end_request(seq: int, it: Tracked, outcome: String) -> void:
	_stream.note("requestEnded", it.quoted, ',"of":%d,"outcome":"%s"' % [seq, outcome])


# Finds an object, or introduces it with the nodes above it that are not known either.
func track(object: Object) -> Tracked:
	var known := _registry.find(object)
	if known or not _registry.root:
		return known
	var top := object
	while top is Node and top.get_parent() and not _registry.find(top.get_parent()):
		top = top.get_parent()
	_registry.spawn(top, "create" if top is Node else "", _asker())
	return _registry.find(object)


func attach(node: Node) -> void:
	if leaving:
		reap()
	_calls.settle()
	var it := track(node)
	if not it or it.attached:
		return
	_registry.follow_name(it)
	it.attached = true
	it.removal = ""
	var cause := follow_parent(it)
	cause = cause if cause else it.arrival
	if not it.loaded:
		_stream.record("transition", ',"transition":"attached","object":' + it.quoted + cause)
	it.arrival = ""
	it.loaded = false
	it.inherit(_calls.top.by if _calls.top else Calls.BY_ENGINE)


func detach(instance: int) -> void:
	var it: Tracked = _registry.tracked.get(instance)
	if it and it.attached:
		begin_exit(it)
		it.attached = false
		it.report(it.mover)
		_stream.record("transition", ',"transition":"detached","object":' + it.quoted + it.removal)
		leaving.append(it)


# Finds out why a node is leaving the tree.
func begin_exit(it: Tracked) -> void:
	_calls.settle()
	var freeing := not _calls.top and _phases.current in [Phases.PHYSICS_FREE, Phases.FREE]
	var above := it
	while freeing and above and it.mark < 0:
		notice_mark(above)
		above = above.parent
	it.removal = ',"cause":%d' % it.mark if freeing and it.mark >= 0 else _cause_for(it)


# The engine may have queued it, as an animation's key does, or a script by a way that has no hook.
func notice_mark(it: Tracked) -> void:
	if it.mark < 0 and it.object() and it.node.is_queued_for_deletion():
		queue_free(it, it.cues.get("queue_free", ""))


func queue_free(it: Tracked, asker: String) -> int:
	var seq := request("queue_free", it, asker + _phases.free_due())
	mark(it, seq)
	return seq


func mark(it: Tracked, seq: int) -> void:
	it.requests.append(seq)
	_mark_below(it, seq)


# Prints a change of parent, if there has been one. Gives the `cause` of its being where it is.
func follow_parent(it: Tracked, moved := false) -> String:
	var cause := _cause_for(it)
	var parent := _registry.find(it.node.get_parent())
	if parent == it.parent and not moved:
		return cause
	if not cause:
		var fields := _asker()
		fields += ',"parent":' + parent.quoted if parent else ""
		cause = ',"cause":%d' % request("add_child" if parent else "remove_child", it, fields)
	_set_parent(it, parent)
	var place := ""
	if parent:
		var next: int = it.node.get_index() + 1
		var before := _registry.find(parent.node.get_child(next) if next < parent.node.get_child_count() else null)
		place = ',"parent":' + parent.quoted + (',"before":' + before.quoted if before else "")
	_stream.record("transition", ',"transition":"reparented","object":' + it.quoted + place + cause)
	if it.own_flag != (parent != null):
		it.own_flag = parent != null
		_stream.note("ownFlag", it.quoted, ',"enabled":' + to_json(it.own_flag) + cause)
	return cause


# Prints which of those that have left the tree are gone. The others may still follow, unless the engine has
# `finished` all its work, or that of the request `done`.
func reap(finished := false, done := "?") -> void:
	var left := leaving
	leaving = []
	for it in left:
		if not it.object():
			destroy(it, it.removal)
		elif not it.attached:
			if finished or it.removal == done:
				follow_parent(it)
			else:
				leaving.append(it)


func destroy(it: Tracked, cause: String) -> void:
	if not _registry.forget(it):
		return
	for child in it.children.duplicate():
		if child.object():
			follow_parent(child)
		else:
			destroy(child, cause)
	_set_parent(it, null)
	_stream.record("transition", ',"transition":"destroyed","object":' + it.quoted + cause)
	for seq in it.requests:
		end_request(seq, it, "done" if cause == ',"cause":%d' % seq else "overridden")
	for seq in it.waits:
		end_request(seq, it, "dropped")
	it.waits.clear()


func _mark_below(it: Tracked, seq: int) -> void:
	if it.mark < 0:
		it.mark = seq
		_stream.record("transition", ',"transition":"marked","object":%s,"cause":%d' % [it.quoted, seq])
		for child in it.children:
			_mark_below(child, seq)


func _set_parent(it: Tracked, parent: Tracked) -> void:
	if it.parent:
		it.parent.children.erase(it)
	it.parent = parent
	if parent:
		parent.children.append(it)


func _asker() -> String:
	var call := _calls.top
	return _calls.asker(call.request.get("site", call.site) if call else {})


# The request that is being carried out, if it is about this node or one above it.
func _cause_for(it: Tracked) -> String:
	var open: Dictionary = _calls.top.request if _calls.top else {}
	while it and open.get("seq", -1) >= 0:
		if it == open.object:
			return ',"cause":%d' % open.seq
		it = it.parent
	return ""
