# Stands in for the recorder while prepare.gd has the scripts compiled on trial, which needs the game's own settings.
# It ends the process before any of the game's code has run.
extends Node


func _init() -> void:
	var file := File.new()
	file.open("res://.framewalk/trials.json", File.READ)
	printerr("saves: ", OS.get_user_data_dir())
	for path in parse_json(file.get_as_text()):
		printerr("trial: ", path)
		load("res://" + path)
	OS.kill(OS.get_process_id())
