tool
class_name Figure
extends Node2D

export(int, 0, 9) var sides = 3 setget set_sides


func _init(count = 4):
	sides = count


func set_sides(count):
	print("setter ", count)
	sides = count


func area() -> float: return sides * 1.5


static func twice(x: int) -> int:
	print("static")
	return 2 * x


func _get(property):
	return corners() if property == "corners" else null


func corners():
	return sides


func get_class():
	return "Figure"
