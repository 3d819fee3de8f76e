# Leaves its work to signals and a tween, which call the engine's own methods.
extends Node2D

signal said(text)

var frame := 0


func _process(_delta: float) -> void:
	frame += 1
	match frame:
		5:
			connect("said", $Sign, "set_text")
			connect("said", $Lamp, "set_meta", [1])
			emit_signal("said", "open")
		6:
			get_tree().create_timer(0).connect("timeout", $Lamp, "show", [], CONNECT_DEFERRED | CONNECT_ONESHOT)
		8:
			$Tween.interpolate_callback($Lamp, 0.02, "flicker")
			$Tween.interpolate_callback($Lamp, 0.05, "queue_free")
			$Tween.start()
		30:
			print($Sign.text, " ", has_node("Lamp"))
			get_tree().quit()
