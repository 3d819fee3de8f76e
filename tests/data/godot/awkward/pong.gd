extends Reference

var Ping = load("res://ping.gd")


func hit():
	return Ping != null
