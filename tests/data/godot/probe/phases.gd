# Prints, from each place in one frame where a script can run, the name of the phase that the profile gives it.
extends Node

const FRAME = 3


class Doomed:
	extends Node
	var phase

	func _exit_tree():
		print("phase ", phase)


class Body2D:
	extends RigidBody2D

	func _integrate_forces(_state):
		get_parent().tell("physics")


class Body3D:
	extends RigidBody

	func _integrate_forces(_state):
		get_parent().tell("physics_step")


func _ready():
	print("phase load")
	pause_mode = PAUSE_MODE_PROCESS
	add_child(Body2D.new())
	var body = Body3D.new()
	body.shape_owner_add_shape(body.create_shape_owner(body), SphereShape.new())
	add_child(body)
	get_tree().connect("physics_frame", self, "tell", ["physics_frame"])
	get_tree().connect("idle_frame", self, "tell", ["idle_frame"])
	var timer = Timer.new()
	timer.connect("timeout", self, "tell", ["internal_process"])
	add_child(timer)
	timer.start(0.001)


func _physics_process(_delta):
	run_pass("physics_process", "physics_deferred", "physics_free")


func _process(_delta):
	if run_pass("process", "deferred", "free"):
		get_tree().create_timer(0).connect("timeout", self, "tell", ["timers"])


func run_pass(own, deferred, free):
	if not tell(own):
		return false
	var doomed = Doomed.new()
	doomed.phase = free
	add_child(doomed)
	doomed.queue_free()
	call_deferred("tell", deferred)
	return true


func tell(phase):
	if Engine.get_idle_frames() + 1 == FRAME:
		print("phase ", phase)
		return true
	return false
