extends Reference

const Pong = preload("pong.gd")

signal rang


func hit():
	return Pong.new().hit()


func _on_rang():
	print("a reference heard")
