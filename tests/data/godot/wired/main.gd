# Leaves its work to signals and a tween, which call the engine's own methods.
extends Node2D

signal said(text)

var frame := 0
onready var label: Label = $Sign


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
		20:
			$Door.modulate.a = 0.5
			$Door.age += 1
			$Door.drift.x += 1
		21:
			funcref($Door, "hide").call_func()
		22:
			$Sign.replace_by(Node2D.new())
		23:
			$Door.call("queue_free")
		30:
			print(label.text, " ", has_node("Lamp"))
			label.free()
			get_tree().quit()
