extends Node

signal go(value)

var listener = preload("ping.gd").new()


func _ready():
	print("got ", yield(fetch(), "completed"))
	var counter = count()
	print(counter.resume("by hand"))
	yield(get_tree().create_timer(0.03), "timeout")
	get_tree().call_group("doomed", "queue_free")
	call_deferred("add_child", Position2D.new())
	connect("go", listener, "_on_rang", [], CONNECT_DEFERRED | CONNECT_ONESHOT)
	emit_signal("go")
	var gone = Node.new()
	never(gone)
	gone.free()
	while Engine.get_idle_frames() < 11:
		yield(get_tree(), "idle_frame")
	get_tree().change_scene("res://last.tscn")


func fetch():
	call_deferred("emit_signal", "go", 42)
	return yield(self, "go")


func count():
	return "resumed " + yield()


func never(node):
	yield(node, "renamed")
	print("never")
