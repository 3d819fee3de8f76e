# Reads prints and errors from Godot's log file, where they stand just as the engine words them.
extends Reference

const Json := preload("json.gd")
const Stream := preload("stream.gd")
const KINDS := {"SCRIPT ERROR": "error", "ERROR": "error", "SHADER ERROR": "error", "WARNING": "warning"}
const PLACE := "   At: "

var _stream: Stream
var _embedded: Dictionary
var _file := File.new()
var _read := 0


func _init(stream: Stream, embedded: Dictionary) -> void:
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
		var fields := ',"code":"%s"%s%s' % [code, speaker, _source_in(line.trim_prefix(PLACE), at)]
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


# A place reads "res://a.gd:12:function() - ...", or "res://a.tscn::3:12:..." in an embedded script.
func _source_in(place: String, otherwise: String) -> String:
	var parts := place.trim_prefix("res://").replace("::", "\n").split(":")
	if not place.begins_with("res://") or parts.size() < 2 or parts[0].begins_with(".framewalk/"):
		return otherwise
	var file := parts[0].replace("\n", "::")
	var home: Array = _embedded.get(file, [file, 0])
	return ',"source":' + Json.text("%s:%d" % [home[0], home[1] + int(parts[1])])
