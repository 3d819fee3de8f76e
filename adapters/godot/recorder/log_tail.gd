# Reads prints and errors from Godot's log file, where they stand just as the engine words them.
extends Reference

const Json := preload("json.gd")
const Stream := preload("stream.gd")
const KINDS := {"SCRIPT ERROR": "error", "ERROR": "error", "SHADER ERROR": "error", "WARNING": "warning"}
const PLACE := "   At: "
const YIELD := " is gone. At script: "  # The error of a coroutine that has outlived its object names its line.

var _stream: Stream
var _embedded: Array
var _file := File.new()
var _read := 0


func _init(stream: Stream, embedded: Array) -> void:
	_stream = stream
	_embedded = embedded
	_file.open(ProjectSettings.get_setting("logging/file_logging/log_path"), File.READ)
	_read = _file.get_len()


func has_news() -> bool:
	return _file.get_len() > _read


# `at` is the `source` of all that names no script itself.
func report(speaker: String, at: String) -> void:
	_file.seek(_read)
	var bytes := _file.get_buffer(_file.get_len() - _read)
	_read += bytes.size()
	var text := bytes.get_string_from_utf8().replace(OS.get_user_data_dir() + "/", "user://")
	var pending := []
	for line in text.trim_suffix("\n").split("\n"):
		var start := _start_of_error(pending) if line.begins_with(PLACE) else -1
		if start < 0:
			pending.append(line)
			continue
		if start > 0:
			_print("log", pending.slice(0, start - 1), speaker + at)
		var label: String = pending[start].split(": ")[0]
		pending[start] = pending[start].substr(label.length() + 2)
		var code := "script-error" if label == "**SCRIPT ERROR**" else "engine-" + KINDS[label.replace("*", "")]
		var place: String = pending[start].split(YIELD)[-1] if YIELD in pending[start] else line.trim_prefix(PLACE)
		var fields := ',"code":"%s"%s%s' % [code, speaker, _source_in(place, at)]
		_print(KINDS[label.replace("*", "")], pending.slice(start, pending.size() - 1), fields)
		pending = []
	if pending:
		_print("log", pending, speaker + at)


func _print(kind: String, lines: Array, fields: String) -> void:
	_stream.record(kind, fields + ',"message":' + Json.text(PoolStringArray(lines).join("\n")))


static func _start_of_error(lines: Array) -> int:
	for index in range(lines.size() - 1, -1, -1):
		if lines[index].split(": ")[0].replace("*", "") in KINDS:
			return index
	return -1


# A place reads "res://a.gd:12:function() - ...". Of an embedded script only the line tells; see prepare/scripts.gd.
func _source_in(place: String, otherwise: String) -> String:
	var parts := place.trim_prefix("res://").replace("::", "/").split(":")
	var line := int(parts[1]) if parts.size() > 1 else 0
	if place.begins_with("res://") and parts[0].ends_with(".gd") and not parts[0].begins_with(".framewalk/"):
		return ',"source":' + Json.text("%s:%d" % [parts[0], line])
	if not parts[0].get_extension() in ["cpp", "h"]:
		for script in _embedded:
			if line > script[0]:
				return ',"source":' + Json.text("%s:%d" % [script[1], script[2] + line - script[0]])
	return otherwise
