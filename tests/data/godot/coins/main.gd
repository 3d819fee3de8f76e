extends Node2D

var coins := 0


func _on_coin_collected() -> void:
	coins += 1
	$Score.text = "Coins: %d" % coins
