{"option_game_speed": 30,}
