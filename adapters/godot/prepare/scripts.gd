# The game's scripts, in files of their own or embedded in scenes, and the table of their hooks' places.
extends Reference

const Files := preload("files.gd")
const Rewriter := preload("../dialect/rewriter.gd")
const EMBEDDED := "(?s)\\[(?:sub_resource type=\"GDScript\" id=(\\d+)|gd_resource type=\"GDScript\"[^\\]]*)\\]" + \
		".*?\\nscript/source = \"((?:[^\"\\\\]++|\\\\.)*+)\""
const FIRST_PADDING := 3000  # Lower lines are of scripts that are not recorded.


class Source:
	var file: String
	var lines_before := 0
	var original: String
	var rewritten: String
	var trial: String  # The file in which it is compiled on trial.
	var warning := []  # Its entry in `unrecorded`.
	var span := []  # Where it is in its scene's text.


var sites := []
var embedded := []  # Of each embedded script: its lines of padding, its file, and the lines before it there.
var unrecorded := []  # A file, a line and the reason.

var _game: String
var _sources := {}  # By `trial`.
var _current: Source


func _init(game: String) -> void:
	_game = game


func rewrite_all() -> void:
	for file in Files.list(_game):
		match file.get_extension().to_lower():
			"gd":
				var source := Source.new()
				source.original = Files.read(_game.plus_file(file))
				if source.original != "":
					_rewrite(source, file, file)
			"tscn", "tres":
				_rewrite_embedded(file)
			"gdc", "gde", "vs", "gdns":
				unrecorded.append([file, 1, "it is not GDScript text"])


# For the rewriter.
func add(line: int, name: String, facts: Dictionary) -> int:
	facts.source = "%s:%d" % [_current.file, _current.lines_before + line]
	facts.name = name
	facts.number = sites.size()
	sites.append(facts)
	return facts.number


func trials() -> Array:
	return _sources.keys()


# Lets a script run as it is. False if it does already.
func give_up(trial: String) -> bool:
	var source: Source = _sources.get(trial)
	if not source or source.rewritten == source.original:
		return false
	source.rewritten = source.original
	source.warning = [source.file, source.lines_before + 1, "it does not compile with the recorder's hooks"]
	unrecorded.append(source.warning)
	return Files.write(_game.plus_file(trial), source.original)


# It fails without the hooks too.
func mark_broken(trial: String) -> void:
	if trial in _sources and _sources[trial].warning:
		_sources[trial].warning[2] = "it does not compile"


# An error in an embedded script names no file, so each gets line numbers that no other has.
func embed_all() -> void:
	var padding := FIRST_PADDING
	var sources := _sources.values()
	sources.invert()  # So that the spans before each stay where they are.
	for source in sources:
		if source.span:
			var path := _game.plus_file(source.file)
			var text := Files.read(path)
			var escaped: String = source.rewritten.replace("\\", "\\\\").replace("\"", "\\\"")
			escaped = "\n".repeat(padding) + escaped
			embedded.push_front([padding, source.file, source.lines_before])
			padding += source.rewritten.count("\n") + 1
			Files.write(path, text.left(source.span[0]) + escaped + text.right(source.span[1]))
			Directory.new().remove(_game.plus_file(source.trial))


func _rewrite_embedded(file: String) -> void:
	var text := Files.read(_game.plus_file(file))
	if not "type=\"GDScript\"" in text:
		return
	var pattern := RegEx.new()
	pattern.compile(EMBEDDED)
	for found in pattern.search_all(text):
		var source := Source.new()
		source.span = [found.get_start(2), found.get_end(2)]
		source.lines_before = text.left(source.span[0]).count("\n")
		source.original = str2var("\"%s\"" % found.strings[2])
		_rewrite(source, file, "%s.%s.gd" % [file, found.strings[1]])


func _rewrite(source: Source, file: String, trial: String) -> void:
	source.file = file
	source.trial = trial
	_current = source
	source.rewritten = Rewriter.new(source.original, self).rewrite()
	if source.rewritten != "" and Files.write(_game.plus_file(trial), source.rewritten):
		_sources[trial] = source
	else:
		unrecorded.append([file, source.lines_before + 1, "it could not be rewritten"])
