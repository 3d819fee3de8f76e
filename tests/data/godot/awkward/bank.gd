extends Node

var gold = 0
var items = []
var doors = {}
var asked = 0 setget , get_asked


func _ready():
	var root = get_tree().root
	print("root ", root.get_child_count(), " ", root.get_child(0).name, " ", root.get_children().back().name)


func get_asked():
	asked += 1
	return asked
