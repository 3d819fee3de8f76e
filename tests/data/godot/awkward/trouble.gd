# Errors, threads, scripts without a file, and saved games.
extends Node

signal worked

var total = 0


func _ready():
	var file = File.new()
	file.open("user://save.txt", File.READ)
	print("saved ", file.get_as_text())
	file.open("user://save.txt", File.WRITE)
	file.store_string("overwritten")
	file.close()

	var script = GDScript.new()
	script.source_code = "extends Node\nfunc _ready():\n\tprint('made at run time')\n"
	script.reload()
	add_child(script.new())
	var scene = PackedScene.new()
	scene.pack(get_child(0))
	ResourceSaver.save("user://packed.scn", scene)
	add_child(load("user://packed.scn").instance())

	connect("worked", self, "_on_worked")
	var threads = [Thread.new(), Thread.new()]
	for thread in threads:
		thread.start(self, "work")
	for thread in threads:
		total += thread.wait_to_finish()
	print("threads ", total)


func work(_nothing):
	var sum = 0
	for i in 2000:
		var node = Node.new()
		node.process_priority = i
		sum += node.process_priority
		node.free()
	emit_signal("worked")
	return sum


func _on_worked():
	pass


func _process(_delta):
	set_process(false)
	add_child(get_parent().get_node("Waits"))
	push_warning("careful")
	var nothing = null
	nothing.queue_free()
	print("not reached")
