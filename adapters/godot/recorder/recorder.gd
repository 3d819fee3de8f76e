# The game's first autoload. It makes the recorder's parts and connects them to the engine.
extends "hooks.gd"

const Flags := preload("flags.gd")
const Json := preload("json.gd")
const Movers := preload("movers.gd")
const Signals := preload("signals.gd")
const Stream := preload("stream.gd")
const WINDOW := "display/window/size/"
const HOME := "res://.framewalk/"

var flags: Flags
var signals: Signals

var _stream := Stream.new()
var _movers: Movers
var _flat = null


func _init() -> void:
	main_thread.lock()
	var file := File.new()
	file.open(HOME + "recorder/profile.json", File.READ)
	var profile: Dictionary = parse_json(file.get_as_text())
	file.open(HOME + "table.bin", File.READ)
	var table: Dictionary = bytes2var(file.get_buffer(file.get_len()))
	_read_sites(table.sites)
	_make_parts(table, profile)
	_stream.connect_to(int(OS.get_environment("FRAMEWALK_PORT")), OS.get_environment("FRAMEWALK_TOKEN"))
	_stream.aside("profile", "," + to_json(profile).trim_prefix("{").trim_suffix("}"))
	for script in table.unrecorded:
		_warn("%s is not recorded: %s" % [script[0], script[2]], ',"source":' + Json.text("%s:%d" % script.slice(0, 1)))
	_stream.send()


# Games count the root's children and take its last one, so the recorder leaves before the tree has started.
func _notification(what: int) -> void:
	if what == NOTIFICATION_PARENTED:
		var root := get_parent()
		root.connect("tree_entered", self, "_on_start", [root], CONNECT_ONESHOT)
		root.remove_child(self)


func _read_sites(table: Array) -> void:
	sites = table
	for site in sites:
		site.at = ',"source":' + Json.text(site.source)
		site.call = ',"call":"%s"%s' % [site.name, site.at]
		site.credit = site.at + (',"relative":' + to_json(site.relative) if site.get("relative") != null else "")
		site.per_frame = site.name in Registry.PER_FRAME
		site.pauses = site.get("pauses", "")


func _make_parts(table: Dictionary, profile: Dictionary) -> void:
	phases = Phases.new(_stream, profile)
	log_tail = LogTail.new(_stream, table.embedded)
	registry = Registry.new(_stream, table)
	calls = Calls.new(_stream, log_tail)
	causes = Causes.new(registry, calls)
	lifecycle = Lifecycle.new(_stream, registry, calls, phases)
	flags = Flags.new(_stream, lifecycle)
	signals = Signals.new(self, sites)
	requests = Requests.new(self)
	coroutines = Coroutines.new(self)
	writes = Writes.new(registry, calls)
	_movers = Movers.new(registry, lifecycle)
	registry.connect("introduced", self, "_on_introduced")
	calls.connect("pause_written", flags, "follow_pause")
	phases.connect("ending", self, "_on_phase_ending")
	phases.connect("frame_ending", self, "_on_frame_ending")


func _on_start(root: Viewport) -> void:
	var tree := root.get_tree()
	phases.follow(tree)
	registry.add_root(root)
	_tell_scene()
	tree.connect("node_added", self, "_on_node_added")
	tree.connect("node_removed", self, "_on_node_removed")
	VisualServer.connect("frame_post_draw", self, "_on_drawn")
	root.connect("tree_exiting", self, "_on_quit")


func _on_node_added(node: Node) -> void:
	if _is_recording():
		lifecycle.attach(node)
	else:
		call_deferred("_catch_up", node.get_instance_id())


func _on_node_removed(node: Node) -> void:
	if _is_recording():
		lifecycle.detach(node.get_instance_id())
	else:
		call_deferred("_catch_up", node.get_instance_id())


# With what another thread has done to the tree.
func _catch_up(instance: int) -> void:
	var node := instance_from_id(instance) as Node
	if node and node.is_inside_tree():
		lifecycle.attach(node)
	else:
		lifecycle.detach(instance)


func _on_introduced(it: Tracked) -> void:
	flags.watch(it)
	signals.listen_for(it)
	_movers.watch(it)
	for function in _constructed.get(it.instance, []):
		_stream.record("call", function.call + it.caller + (calls.top.inside if calls.top else ""))
	_constructed.erase(it.instance)


func _on_phase_ending(phase: int) -> void:
	calls.end(0)
	calls.settle()
	if lifecycle.leaving:
		lifecycle.reap(true)
	match phase:
		Phases.PHYSICS, Phases.PHYSICS_STEP:
			_movers.report_bodies()
		Phases.PHYSICS_FRAME, Phases.INTERNAL_PROCESS:
			_movers.report_animations(phase == Phases.PHYSICS_FRAME)
			flags.check_all("_physics_process" if phase == Phases.PHYSICS_FRAME else "_process")
		Phases.PHYSICS_DEFERRED, Phases.DEFERRED:
			_movers.notice_marks()


func _on_frame_ending() -> void:
	for it in registry.find_changed():
		if it.object():
			it.report(it.mover)
		else:
			lifecycle.destroy(it, ',"cause":%d' % it.mark if it.mark >= 0 else "")
	causes.forget_stale()
	_constructed.clear()
	_tell_scene()
	if _threaded >= 0 and not "threads" in registry.warned:
		registry.warned.threads = true
		var function: Dictionary = sites[_threaded]
		_warn("%s runs on another thread. What other threads do is not recorded" % function.name, function.at)


# A paused game shows the frame that was recorded last. Without a window, the next frame's start waits instead.
func _on_drawn() -> void:
	if _is_recording():
		_stream.await_leave()


func _on_quit() -> void:
	_stream.await_leave()
	phases.end_frame()
	_stream.close("the game quit")


func _tell_scene() -> void:
	var flat: bool = not registry.has_3d
	if _flat == null or flat != _flat:
		_flat = flat
		var size := [ProjectSettings.get(WINDOW + "width"), ProjectSettings.get(WINDOW + "height")]
		var room := ',"room":{"min":[0,0],"max":%s}' % to_json(size) if flat else ""
		_stream.line("scene", ',"fixedRate":%d,"flat":%s%s' % [Engine.iterations_per_second, to_json(flat), room])


func _warn(message: String, at: String) -> void:
	_stream.record("warning", ',"code":"not-recorded","message":' + Json.text(message) + at)
