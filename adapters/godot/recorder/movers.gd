# The parts of the engine that change nodes by themselves: physics, animations and tweens. What each drives is looked
# at as soon as it has run, so that the change has its name and its phase.
extends Reference

const Json := preload("json.gd")
const Lifecycle := preload("lifecycle.gd")
const Registry := preload("registry.gd")
const Tracked := preload("tracked.gd")
const BY_PHYSICS := ',"byEngine":"physics"'


class Driver:
	var playing := ""  # As of the last look.
	var animation := ""  # The one that the targets are of.
	var writer := ""
	var targets := {}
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
	elif node is AnimationPlayer or node is AnimationTree or node is Tween:
		var driver := Driver.new()
		driver.writer = ',"byEngine":' + Json.text("the %s %s" % [node.get_class(), it.id])
		_drivers[it] = driver
		if node is Tween:
			node.connect("tween_started", self, "_on_tween_started", [driver])
		elif node is AnimationPlayer:
			node.connect("animation_started", self, "_on_animation_started", [it])


func report_bodies() -> void:
	for it in _bodies.keys():
		if it.attached:
			it.report(BY_PHYSICS)
		elif not it.object():
			_bodies.erase(it)


func report_animations(in_physics: bool) -> void:
	for it in _drivers.keys():
		if not it.attached:
			if not it.object():
				_drivers.erase(it)
			continue
		var node = it.node
		if in_physics != ((node.process_mode if node is AnimationTree else node.playback_process_mode) == 0):
			continue
		var driver: Driver = _drivers[it]
		var was_playing := driver.playing
		driver.playing = node.current_animation if node is AnimationPlayer else "*" if node.is_active() else ""
		if driver.playing and driver.playing != driver.animation:
			_aim(driver, it, driver.playing)
		if driver.playing or was_playing:
			for target in driver.targets:
				target.report(driver.writer, {})
			it.report(driver.writer)
		elif node is Tween:
			driver.targets.clear()


func notice_marks() -> void:
	for driver in _drivers.values():
		for target in driver.cued:
			_lifecycle.notice_mark(target)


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
		var target := _registry.find(base.get_node_or_null(str(animation.track_get_path(track)).split(":")[0]))
		if not target:
			continue
		driver.targets[target] = true
		if animation.track_get_type(track) == Animation.TYPE_METHOD:
			driver.cued.append(target)
			for key in animation.track_get_key_count(track):
				target.cues[animation.method_track_get_name(track, key)] = driver.writer


func _on_animation_started(animation: String, it: Tracked) -> void:
	if it.attached and it in _drivers and _drivers[it].animation != animation:
		_aim(_drivers[it], it, animation)
		_drivers[it].playing = animation


func _on_tween_started(object: Object, _property: NodePath, driver: Driver) -> void:
	var target := _registry.find(object)
	if target:
		driver.targets[target] = true
		driver.playing = "*"
