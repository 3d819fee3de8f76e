# A scripted update in Godot 3: 1,000 roots x 9 children x 10 leaves, one script each. Prints one JSON line.
#   godot3-server --fixed-fps 60 -s world.gd
# Without --fixed-fps the headless main loop sleeps between frames.
extends SceneTree

const WARMUP = 5
const FRAMES = 30
const SPIN = """extends Spatial
var angle := 0.0
var speed := 1.5
func _process(dt: float) -> void:
	angle += speed * dt
"""

var spin := GDScript.new()
var newest: Node


func _initialize() -> void:
	spin.source_code = SPIN
	spin.reload()
	run()


func run() -> void:
	yield(self, "idle_frame")
	for _r in 1000:
		var top := spawn(root)
		for _c in 9:
			var child := spawn(top)
			for _l in 10:
				spawn(child)
	var times := []
	for frame in WARMUP + FRAMES:
		var start := OS.get_ticks_usec()
		yield(self, "idle_frame")
		if frame >= WARMUP:
			times.append(OS.get_ticks_usec() - start)
	times.sort()
	var valid: bool = abs(newest.angle - 1.5 / 60.0 * (WARMUP + FRAMES)) < 1e-3
	print(to_json({"update_frame_ms": times[FRAMES / 2] / 1000.0, "valid": valid}))
	quit()


func spawn(parent: Node) -> Node:
	newest = spin.new()
	parent.add_child(newest)
	return newest
