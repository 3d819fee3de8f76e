# A local of the game's function, which is released when that ends, also by an error. A coroutine's lives on while
# it waits.
extends Reference

const UNHEARD := -2  # The `level` of a function in which nothing is recorded.

var recorder: Object
var level := -1  # How many calls are below its own, if that is recorded and running.
var wait: Dictionary  # Of a coroutine.


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and recorder:
		recorder.leave(level, wait)
