# It has a name that the recorder needs.
extends Node


func _process(_delta):
	var __fw_call = "stubborn"
	if Engine.get_idle_frames() == 0:
		print(__fw_call)
