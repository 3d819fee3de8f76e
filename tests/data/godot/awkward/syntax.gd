extends Node2D

signal rang(a, b)

enum {ONE = 1,
	TWO}

var order = []; var pool = PoolIntArray([1])
var box = Rect2(0, 0, 1, 1)
var ring = []
var odd = [INF, NAN, 1e300, char(1) + "\v\"", Transform()]
var holder: Reference
onready var me = $"."


class Base:
	var level = 1
	func _init(start): level = start
	func describe(): return "base"


class Derived extends Base:
	var more = 2

	func _init().(5):
		more += level

	func describe():
		return .describe() + " derived %d" % more


class Noisy:
	func _notification(what):
		if what == NOTIFICATION_PREDELETE: print("released")


func step(value):
	order.append(value)
	return value


func say(text): print(text)
func nothing(): pass
func shift() -> void: position.x += 1
func child() -> Node2D: return self
func ask(): return emit_signal("rang", 1, 2)
func pick(x) -> int:
	if x: return order.pop_back()
	else: return -1


func _ready():
	"""A text, with
	func print(x): # in it"""
	seed(7)
	one_liners()
	values_in_place()
	types()
	evaluation_order()
	print(Derived.new().describe(), " ", Figure.twice(2), " ", preload("ping.gd").new().hit())
	ring.append(ring)
	holder = Noisy.new()


func _process(_delta):
	set_process(false)
	holder = null
	print("after release ", randi(), " ", Bank.asked)
	ring.clear()


func one_liners():
	if false: position.x = 5; say("not part of the if")
	if position.x > 0: position.y = 1
	elif order.pop_back() == null: position.y = 2
	else: position.y = 3
	for i in 2: if i: rotation += i
	while order.pop_back(): pass
	match [ONE, {"a": 2}]:
		[TWO, ..]: hide()
		[ONE, {"a": var found}]: scale.x = found
		_:
			show()
	shift(); nothing(); ask()
	print(position, rotation, scale, \
			visible, # A comment with a ) and a ".
			pick(false), 'it\'s', "#")


func values_in_place():
	var point = Vector2()
	point.x += 2
	var points = [point]
	points[0].y = 3
	box.position.x = 4
	pool.append(2)
	pool.set(0, 9)
	var local = PoolIntArray()
	local.append(1)
	$".".position.x -= 1
	child().child().position.y *= 4
	print(point, points, box, pool, local, position, me == self)


func types():
	var figure := Figure.new(5)
	var area := figure.area()
	area = 1
	var error := connect("rang", self, "_on_rang")
	var copy := [1].duplicate()
	add_child(
		figure,
		true
	)
	figure.sides += 1
	print(area / 2, " ", error, copy, figure.get("corners"), figure.get_class())


func evaluation_order():
	step(self).emit_signal(step("rang"), step(1), step(2))
	var table = {}
	table[step("key")] = step("value")
	print(order.slice(1, 9))


func _on_rang(a, b):
	prints("rang", a, b)


class Polite:
	extends Node

	func queue_free():
		print("not yet")

	func leave():
		.queue_free()


func _enter_tree():
	var polite = Polite.new()
	polite.name = "Polite"
	add_child(polite)
	polite.queue_free()
	polite.leave()
