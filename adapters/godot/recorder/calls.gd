# The stack of recorded calls, and who is credited with a changed value.
extends Reference

signal pause_written(target, asker)

const LogTail := preload("log_tail.gd")
const Stream := preload("stream.gd")
const Tracked := preload("tracked.gd")
const FRESH_FOR := 3  # A write is announced before its value is worked out, which may call other nodes.
const BY_ENGINE := Tracked.BY_ENGINE


class Call:
	var by: String  # Or `byEngine`.
	var inside: String  # Empty where the engine only carries out what an earlier call deferred.
	var owner: Reference
	var instance := 0
	var site: Dictionary
	var writes := {}  # For each object that it may have changed, the site of the last write to each value.
	var fresh := {}  # Of those, the ones that it may still be writing to, and for how many more looks.
	var pausing := []  # The target and site of a write that may change what is paused.
	var request := {}  # The one that it is making: `seq`, `object` and `site`.


var top: Call = null
var depth := 0

var _stream: Stream
var _log: LogTail
var _stack := []
var _no_request := {}
var _in_pass := false  # Physics, animations and tweens have had their changes printed.


func _init(stream: Stream, log_tail: LogTail) -> void:
	_stream = stream
	_log = log_tail


func begin(owner: Tracked, site: Dictionary, fields: String) -> void:
	if top or not site.per_frame:  # The engine does nothing between the calls of a pass.
		settle()
	if depth == 0:
		_in_pass = site.per_frame
	catch_up(owner, site.name != "_ready")  # Its `onready` variables are set by now.
	var seq := _stream.record("call", str(site.call, owner.caller, top.inside if top else "", fields))
	push(str(',"by":', seq), str(',"inside":', seq), owner, site)
	top.instance = owner.instance
	top.writes[owner] = {}


func push(by: String, inside: String, owner: Tracked, site: Dictionary) -> void:
	if depth == _stack.size():
		_stack.append(Call.new())
	var call: Call = _stack[depth]
	depth += 1
	call.by = by
	call.inside = inside
	call.owner = owner
	call.site = site
	call.request = _no_request
	top = call


# Ends calls until `level` of them are left.
func end(level: int) -> void:
	while depth > level:
		var call := top
		if call.pausing or _log.has_news():
			_report_news()
		var writes: Dictionary = call.writes
		for written in writes:
			written.report(call.by, writes[written], true, true)
		writes.clear()
		call.fresh.clear()
		call.instance = 0
		depth -= 1
		top = _stack[depth - 1] if depth > 0 else null
		_in_pass = _in_pass and depth > 0


# Prints the errors and changes that have come about so far. A call that builds a level touches thousands of nodes, so
# this looks only at its latest.
func settle() -> void:
	_report_news()
	if not top:
		return
	if top.owner in top.writes:
		top.owner.report(top.by, top.writes[top.owner])
	for written in top.fresh.keys():
		written.report(top.by, top.writes[written])
		top.fresh[written] -= 1
		if top.fresh[written] == 0:
			top.fresh.erase(written)


# The running call is about to write to `target`, or into a resource that it holds.
func note_write(target: Tracked, site: Dictionary, values: Array, into_resource := false) -> void:
	var call := top
	if not call:
		return
	var writes = call.writes.get(target)
	if writes == null:
		catch_up(target, true)
		writes = {}
		call.writes[target] = writes
	if target.variables and values[0] in target.variables.names and not into_resource:
		writes[values[0]] = site  # It changes nothing that is drawn.
	else:
		for value in values:
			writes[value] = site
	if target != call.owner or not call.inside:
		call.fresh[target] = FRESH_FOR
	if site.pauses and (site.pauses == "tree") == (target.id == "root"):
		settle()
		call.pausing = [target, site]


func _report_news() -> void:
	if _log.has_news():
		_log.report(speaker(), top.request.get("site", top.site).at if top else "")
	if top and top.pausing:
		var pausing := top.pausing
		top.pausing = []
		emit_signal("pause_written", pausing[0], top.by + pausing[1].at)


# Prints what others did to a node before the next call has a part in it.
func catch_up(target: Tracked, with_variables: bool) -> void:
	var level := depth
	while level > 0:
		level -= 1
		if target in _stack[level].writes:
			target.report(_stack[level].by, _stack[level].writes[target], with_variables)
			return
	if not _in_pass or target.may_have_changed():
		target.report(target.mover, null, with_variables)


func speaker() -> String:
	return ',"object":' + top.owner.quoted + top.by if top and top.inside else top.by if top else ""


# The fields of a request that is made here and now.
func asker(site: Dictionary) -> String:
	return top.by + site.at if top else BY_ENGINE
