# Walks to the right until an arrow key takes over. Up jumps.
extends Node2D

const SPEED := 180.0
const JUMP := 640.0
const GRAVITY := 1800.0
const GROUND := 264.0

var steered := false
var velocity := Vector2()


func _physics_process(delta: float) -> void:
	var direction := Input.get_action_strength("ui_right") - Input.get_action_strength("ui_left")
	steered = steered or direction != 0
	velocity.x = SPEED * (direction if steered else 1.0)
	if position.y < GROUND:
		velocity.y += GRAVITY * delta
	else:
		velocity.y = -JUMP if Input.is_action_pressed("ui_up") else 0.0
	position += velocity * delta
	position = Vector2(clamp(position.x, 24, 616), min(position.y, GROUND))
	if velocity.x != 0:
		$Sprite.flip_h = velocity.x < 0
