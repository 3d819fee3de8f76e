# The parts of the engine that change nodes by themselves: physics, animations and tweens. What each drives is looked
# at as soon as it has run, so that the change has its name and its phase.
extends Reference

const Json := preload("json.gd")
const Lifecycle := preload("lifecycle.gd")
const Registry := preload("registry.gd")
const Tracked := preload("tracked.gd")


class Driver:
	var tracked: Reference
	var is_player: bool
	var in_physics: bool
	var playing := ""  # As of the last look.
	var animation := ""  # The one that the targets are of.
	var writer := ""
	var targets := {}  # For each, whether it drives a variable of its script.
	var cued := []


var _registry: Registry
var _lifecycle: Lifecycle
var _bodies := {}
var _drivers := {}


func _init(registry: Registry, lifecycle: Lifecycle) -> void:
	_registry = registry
	_lifecycle = lifecycle


func watch(it: Tracked) -> void:
	var node := it.node
	if node is RigidBody2D or node is RigidBody or node is VehicleWheel or node is PhysicalBone:
		_bodies[it] = true
		it.mover = Tracked.BY_PHYSICS
	elif node is AnimationPlayer or node is AnimationTree or node is Tween:
		var driver := Driver.new()
		driver.writer = ',"byEngine":' + Json.text("the %s %s" % [node.get_class(), it.id])
		driver.tracked = it
		driver.is_player = node is AnimationPlayer
		driver.in_physics = _runs_in_physics(node)
		_drivers[it] = driver
		if node is Tween:
			node.connect("tween_started", self, "_on_tween_started", [driver])
		elif node is AnimationPlayer:
			node.connect("animation_started", self, "_on_animation_started", [it])


func report_bodies() -> void:
	for it in _bodies.keys():
		if it.attached:
			it.report(it.mover)
		elif not it.object():
			_bodies.erase(it)


func report_animations(in_physics: bool) -> void:
	for driver in _drivers.values():
		if driver.in_physics != in_physics:
			continue
		var it = driver.tracked
		if not it.attached:
			if not it.object():
				_drivers.erase(it)
		elif driver.playing or it.node.is_active() and (not driver.is_player or it.node.is_playing()):
			_report_driver(driver, it)


func notice_marks() -> void:
	for driver in _drivers.values():
		for target in driver.cued:
			_lifecycle.notice_mark(target)


func _report_driver(driver: Driver, it: Tracked) -> void:
	var node = it.node
	var was_playing := driver.playing
	driver.playing = "" if not node.is_active() else node.current_animation if driver.is_player else "*"
	if driver.playing != was_playing:
		driver.in_physics = _runs_in_physics(node)
		if driver.playing and driver.playing != driver.animation:
			_aim(driver, it, driver.playing)
		it.report(driver.writer)
	for target in driver.targets:
		if driver.targets[target]:
			target.report(driver.writer, {})
		elif target.attached and target.reader.read(target.node) != target.state:
			target.report(driver.writer, null, false)
	if not driver.playing and node is Tween:
		driver.targets.clear()


static func _runs_in_physics(node) -> bool:
	return (node.process_mode if node is AnimationTree else node.playback_process_mode) == 0


func _aim(driver: Driver, it: Tracked, animation: String) -> void:
	var player = it.node
	driver.animation = animation
	if player is Tween:
		return
	for target in driver.cued:
		target.cues.clear()
	driver.targets = {}
	driver.cued = []
	if player is AnimationTree:
		player = player.get_node_or_null(player.anim_player)
	else:
		driver.writer = ',"byEngine":' + Json.text('the animation "%s" of %s' % [animation, it.id])
	var base: Node = player.get_node_or_null(player.root_node) if player is AnimationPlayer else null
	for name in player.get_animation_list() if base else []:
		if name == animation or player != it.node:
			_add_tracks(driver, player.get_animation(name), base)


func _add_tracks(driver: Driver, animation: Animation, base: Node) -> void:
	for track in animation.get_track_count():
		var path := str(animation.track_get_path(track)).split(":")
		var target := _registry.find(base.get_node_or_null(path[0]))
		if not target:
			continue
		if animation.track_get_type(track) != Animation.TYPE_METHOD:
			var variable: bool = target.variables and path.size() > 1 and path[1] in target.variables.names
			driver.targets[target] = variable or driver.targets.get(target, false)
		else:
			driver.cued.append(target)
			for key in animation.track_get_key_count(track):
				target.cues[animation.method_track_get_name(track, key)] = driver.writer


func _on_animation_started(animation: String, it: Tracked) -> void:
	if it.attached and it in _drivers and _drivers[it].animation != animation:
		_aim(_drivers[it], it, animation)
		_drivers[it].playing = animation
		_drivers[it].in_physics = _runs_in_physics(it.node)


func _on_tween_started(object: Object, key: NodePath, driver: Driver) -> void:
	var target := _registry.find(object)
	if target:
		target.cues[key.get_concatenated_subnames()] = driver.writer  # The key of a callback is its method.
		driver.targets[target] = true
		driver.playing = "*"
		driver.in_physics = _runs_in_physics(driver.tracked.node)
