extends Node2D

var age := 0
var drift := Vector2()


func _process(_delta: float) -> void:
	age += 1


func flicker() -> void:
	print("flicker at ", age, " ", visible)
	yield(get_tree().create_timer(0.2), "timeout")
