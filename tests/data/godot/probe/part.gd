# Tells every call that it gets.
extends Node

signal poked

const heard = []

var action: FuncRef


func _init(): hear("init")
func _enter_tree(): hear("enter")
func _ready(): hear("ready")
func _exit_tree(): hear("exit")
func _physics_process(_delta): hear("physics")
func _input(_event): hear("input")


func _process(_delta):
	hear("process")
	if action:
		var once = action
		action = null
		once.call_func()


func _notification(what):
	if what == NOTIFICATION_PREDELETE:
		hear("freed")


func hear(what):
	heard.append("%s.%s" % [name, what])
