# Turns a copy of a game, in FRAMEWALK_GAME, into one that records itself.
extends SceneTree

const Assets := preload("prepare/assets.gd")
const Files := preload("prepare/files.gd")
const Scripts := preload("prepare/scripts.gd")
const SETTINGS := """
[application]
run/disable_stdout=false
run/disable_stderr=false
[debug]
gdscript/warnings/enable=false
[logging]
file_logging/enable_file_logging=true
file_logging/enable_file_logging.pc=true
file_logging/log_path=%s
[memory]
limits/message_queue/max_size_kb=32768
"""

var _game := OS.get_environment("FRAMEWALK_GAME")
var _home := _game.plus_file(".framewalk")


func _init() -> void:
	var problem := _prepare()
	print("framewalk: error: " + problem if problem else "framewalk: ready")
	quit(1 if problem else 0)


func _prepare() -> String:
	var settings := ConfigFile.new()
	if settings.load(_game.plus_file("project.godot")) != OK:
		return "Godot cannot read project.godot"
	if not settings.get_value("application", "run/main_scene", ""):
		return "the project has no main scene: choose one in Godot's project settings"
	if Assets.need_import(_game):
		print("framewalk: importing assets")
		Assets.import_all(_game)

	print("framewalk: preparing scripts")
	var scripts := Scripts.new(_game)
	scripts.rewrite_all()
	var project := Files.read(_game.plus_file("project.godot"))
	var overrides := Files.read(_game.plus_file("override.cfg"))
	for folder in ["recorder", "dialect"]:
		if not Files.copy_folder("res://" + folder, _home.plus_file(folder)):
			return "cannot write to " + _home
	Files.write(_game.plus_file("override.cfg"), overrides + SETTINGS % to_json(_home.plus_file("log.txt")))
	_put_first(project, "trial.gd")
	var output := _compile_on_trial(scripts)
	if not "saves: " in output:
		return "Godot cannot start the project: " + output.strip_edges().right(output.length() - 300).c_escape()
	scripts.embed_all()
	var table := {"sites": scripts.sites, "embedded": scripts.embedded, "unrecorded": scripts.unrecorded}
	Files.write_bytes(_home.plus_file("table.bin"), var2bytes(table))
	_put_first(project, "recorder.gd")
	return "" if _copy_saves(output.split("saves: ")[1].split("\n")[0]) else "cannot copy the saved games"


# Autoloads are made in the order of the file, which may have a section twice.
func _put_first(project: String, autoload: String) -> void:
	var section := ("\n" + project).find("\n[")
	var entry := "[autoload]\n__fw=\"*res://.framewalk/recorder/%s\"\n" % autoload
	Files.write(_game.plus_file("project.godot"), project.insert(section, entry))


# A script fails with all that it depends on, so only the first error of each trial tells whose fault it is.
func _compile_on_trial(scripts: Scripts) -> String:
	Files.write(_home.plus_file("trials.json"), to_json(scripts.trials()))
	var place := RegEx.new()
	place.compile("(?:Parse|Compile) Error.*\\n.*At: .*?res://(.*):\\d+")
	var output := []
	var failed := []
	var again := true
	while again:
		again = false
		failed = []
		OS.execute(OS.get_executable_path(), ["--no-window", "--path", _game], true, [], true)
		output = [Files.read(_home.plus_file("log.txt"))]
		for trial in output[0].split("trial: "):
			var found := place.search(trial)
			if found:
				failed.append(found.strings[1])
				again = scripts.give_up(found.strings[1]) or again
	for trial in failed:
		scripts.mark_broken(trial)
	return output[0]


func _copy_saves(folder: String) -> bool:
	var ours := OS.get_environment("XDG_DATA_HOME")
	var theirs := OS.get_environment("FRAMEWALK_SAVES")
	if not ours or not theirs or not folder.begins_with(ours):
		return true
	return Files.copy_folder(theirs.plus_file(folder.trim_prefix(ours)), folder)
