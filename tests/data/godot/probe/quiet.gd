extends Node

var heard


func _physics_process(_delta):
	heard.append("c.physics")
