extends Area2D

signal collected


# The bug: queue_free waits, so a coin that the hero's head and feet touch in the same frame counts twice.
func _on_area_entered(_area: Area2D) -> void:
	emit_signal("collected")
	queue_free()
