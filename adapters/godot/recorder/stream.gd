# The connection to Framewalk, and the head of each line. `fields` are JSON members, each after a comma.
extends Reference

const LONGEST_BATCH := 4096  # So that a frame that never ends still shows what it does.

var frame := 0
var seq := -1  # Of the newest record.
var open := false

var _peer := StreamPeerTCP.new()
var _lines := []
var _head := ""  # Empty until the phase has a line.
var _phase := ""
var _idle := []
var _owed := false


func connect_to(port: int, token: String) -> void:
	_peer.connect_to_host("127.0.0.1", port)
	while _peer.get_status() == StreamPeerTCP.STATUS_CONNECTING:
		OS.delay_msec(1)
	_peer.set_no_delay(true)
	_lines.append(token + "\n")
	open = true


func begin_phase(name: String) -> void:
	_leave_phase()
	_phase = name


func line(kind: String, fields: String) -> void:
	if not _head:
		_head = str('{"frame":', frame, ',"phase":"', _phase, '","kind":"')
		_lines.append(str(_head, 'phase"', _take_idle(), "}\n"))
	_lines.append(str(_head, kind, '"', fields, "}\n"))


func record(kind: String, fields: String) -> int:
	seq += 1
	line(kind, str(',"seq":', seq, fields))
	if _lines.size() > LONGEST_BATCH:
		send()
	return seq


func note(name: String, object: String, fields: String) -> void:
	line("note", str(',"note":"', name, '","object":', object, fields))


# A line that begins no phase.
func aside(kind: String, fields: String) -> void:
	_lines.append(str('{"frame":', frame, ',"phase":"', _phase, '","kind":"', kind, '"', fields, "}\n"))


func end_frame(fields: String) -> void:
	_leave_phase()
	aside("frame", fields + _take_idle())
	send()
	_owed = true
	frame += 1
	_phase = ""


# Blocks until Framewalk lets the next frame run.
func await_leave() -> void:
	if _owed:
		_owed = false
		_check(_peer.get_data(1)[0])


func close(message: String) -> void:
	frame -= 1
	aside("end", ',"message":' + to_json(message))
	send()
	open = false


func send() -> void:
	if open:
		_check(_peer.put_data(PoolStringArray(_lines).join("").to_utf8()))
	_lines.clear()


func _check(error: int) -> void:
	if error != OK:
		OS.kill(OS.get_process_id())


func _leave_phase() -> void:
	if _phase and not _head:
		_idle.append(_phase)
	_head = ""


func _take_idle() -> String:
	var idle := _idle
	_idle = []
	return ',"idle":' + to_json(idle) if idle else ""
