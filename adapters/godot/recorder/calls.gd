# The stack of recorded calls, and who is credited with a changed value.
extends Reference

signal pause_written(target, asker)

const LogTail := preload("log_tail.gd")
const Stream := preload("stream.gd")
const Tracked := preload("tracked.gd")
const BY_ENGINE := Tracked.BY_ENGINE


class Call:
	var by: String  # Or `byEngine`.
	var inside: String  # Empty where the engine only carries out what an earlier call deferred.
	var owner: Reference
	var instance := 0
	var site: Dictionary
	var writes := {}  # For each object that it may have changed, the site of the last write to each value.
	var pausing := []  # The target and site of a write that may change what is paused.
	var request: Dictionary  # The one that it is making: `seq`, `object` and `site`.


var top: Call = null
var depth := 0

var _stream: Stream
var _log: LogTail
var _stack := []


func _init(stream: Stream, log_tail: LogTail) -> void:
	_stream = stream
	_log = log_tail


func begin(owner: Tracked, site: Dictionary, fields: String) -> void:
	settle()
	if not top or not owner in top.writes:
		owner.report(owner.mover, null, site.name != "_ready")  # Its `onready` variables are set by now.
	var seq := _stream.record("call", str(site.call, owner.caller, top.inside if top else "", fields))
	push(str(',"by":', seq), str(',"inside":', seq), owner, site)
	top.instance = owner.instance
	top.writes[owner] = {}


func push(by: String, inside: String, owner: Tracked, site: Dictionary) -> void:
	if depth == _stack.size():
		_stack.append(Call.new())
	top = _stack[depth]
	depth += 1
	top.by = by
	top.inside = inside
	top.owner = owner
	top.instance = 0
	top.site = site
	top.request = {}


# Ends calls until `level` of them are left.
func end(level: int) -> void:
	while depth > level:
		settle()
		top.writes.clear()
		depth -= 1
		top = _stack[depth - 1] if depth > 0 else null


# Prints the errors and changes that have come about so far.
func settle() -> void:
	if _log.has_news():
		_log.report(speaker(), top.request.get("site", top.site).at if top else "")
	if top:
		for written in top.writes:
			written.report(top.by, top.writes[written])
		if top.pausing:
			var pausing := top.pausing
			top.pausing = []
			emit_signal("pause_written", pausing[0], top.by + pausing[1].at)


# The running call is about to write to `target`.
func note_write(target: Tracked, site: Dictionary, values: Array) -> void:
	if not top:
		return
	var writes = top.writes.get(target)
	if writes == null:
		target.report(target.mover)
		writes = {}
		top.writes[target] = writes
	for value in values:
		writes[value] = site
	if site.pauses and (site.pauses == "tree") == (target.id == "root"):
		settle()
		top.pausing = [target, site]


func speaker() -> String:
	return ',"object":' + top.owner.quoted + top.by if top and top.inside else top.by if top else ""


# The fields of a request that is made here and now.
func asker(site: Dictionary) -> String:
	return top.by + site.at if top else BY_ENGINE
