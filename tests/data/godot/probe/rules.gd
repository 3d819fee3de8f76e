# Each case has the siblings a, b and c, and d below c. It acts in b's _process, and prints the calls of that process
# pass and of the next frame. "/" is where the action returns, and "|" where the next frame begins.
extends Node

const Part = preload("part.gd")
const CASES = [
	"nothing", "start", "callOrder", "spawnWaits", "disabledAtOnce", "pause", "resumedWaits", "markedIsStillCalled",
	"free_now", "childrenInheritEnabled", "add_again", "events", "input", "noCallback"
]

var a
var b
var c
var d
var stage
var case_name


func _ready():
	for each in CASES:
		case_name = each
		yield(get_tree(), "idle_frame")
		stage = Node.new()
		stage.name = each
		add_child(stage)
		a = part("a", stage)
		b = part("b", stage)
		c = part("c", stage)
		d = part("d", c)
		c.set_process(each != "resumedWaits")
		b.action = funcref(self, "act")
		a.heard.clear()
		yield(get_tree(), "physics_frame")
		a.hear("|")
		yield(get_tree(), "idle_frame")
		yield(get_tree(), "physics_frame")
		print(each, ": ", PoolStringArray(a.heard).join(" ").replace("a.|", "|").replace("b./", "/"))
		get_tree().paused = false
		stage.free()
	get_tree().quit()


func part(called, parent):
	var made = Part.new()
	made.name = called
	parent.add_child(made)
	made.set_physics_process(called == "c")
	return made


func act():
	call(case_name)
	b.hear("/")


func nothing():
	pass


func start():
	a.add_child(preload("family.tscn").instance())


func callOrder():
	stage.move_child(b, 0)
	d.process_priority = -1


func spawnWaits():
	part("e", stage)


func disabledAtOnce():
	c.set_process(false)


func pause():
	d.pause_mode = PAUSE_MODE_PROCESS
	get_tree().paused = true


func resumedWaits():
	c.set_process(true)


func markedIsStillCalled():
	c.queue_free()
	b.connect("poked", c, "hear", ["signal"])
	b.emit_signal("poked")
	c.call_deferred("hear", "deferred")


func free_now():
	c.free()


func childrenInheritEnabled():
	stage.remove_child(c)


func add_again():
	stage.remove_child(c)
	stage.add_child(c)


func events():
	c.call_deferred("hear", "deferred")
	a.call_deferred("hear", "deferred")
	b.connect("poked", c, "hear", ["signal"])
	b.connect("poked", a, "hear", ["signal"])
	b.emit_signal("poked")


func input():
	get_tree().input_event(InputEventAction.new())


func noCallback():
	c.set_script(preload("quiet.gd"))
	c.heard = a.heard
