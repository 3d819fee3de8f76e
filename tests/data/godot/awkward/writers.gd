# Writes to other nodes, in another way in each frame.
extends Node

onready var crate = $Crate


func _physics_process(_delta):
	var all = [crate]
	var index = 0
	match Engine.get_physics_frames() + 1:
		1: crate.position = Vector2(1, 0)
		2: $Crate.position.x += 1
		3: all[index].translate(Vector2(1, 0))
		4: get_node("Crate").set_position(Vector2(4, 0))
		5: var _rest = crate.move_and_slide(Vector2(60, 0))
		6: crate.set_deferred("position", Vector2(6, 0))
		7: Bank.doors.front.global_position = Vector2(7, 0)
		8: push(crate)
		9: all[all.size() - 1].position.x = 9
		10: crate.set("position", Vector2(10, 0))
	Bank.doors.front = crate
	Bank.gold += 1
	Bank.items.append(Bank.gold)
	print("crate ", crate.position)


static func push(body):
	body.position.x += 1
