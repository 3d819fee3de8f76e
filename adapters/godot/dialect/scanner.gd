# Cuts GDScript into words and the gaps between them. A string, a number and a path such as $A/B are each one word.
extends Reference

const PAIRS := ["->", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<=", ">=", "==", "!="]

var _text: String
var _at := 0


# The text ends with a line break.
func _init(text: String) -> void:
	_text = text


func is_done() -> bool:
	return _at >= _text.length()


# Spaces, comments and the breaks of continued lines.
func take_gap() -> String:
	var start := _at
	while true:
		_at = _after_spaces(_at)
		if _peek(_at) == "#":
			_at = _text.find("\n", _at)
		elif _peek(_at) == "\\" and _peek(_after_spaces(_at + 1)) == "\n":
			_at = _after_spaces(_at + 1) + 1
		else:
			break
	return _text.substr(start, _at - start)


func take_word() -> String:
	var start := _at
	var first := _peek(start)
	if first == "$" or first == "@":
		_at = _after_path(start + 1) if first == "$" else _after_step(start + 1)
	elif first.is_valid_integer():
		_at = _after_step(start)
		_at = _after_step(_at + 1) if _peek(_at) == "." else _at
	elif _text.substr(start, 3) in ["<<=", ">>="]:
		_at += 3
	elif _text.substr(start, 2) in PAIRS:
		_at += 2
	else:
		_at = int(max(_after_step(start), start + 1))
	return _text.substr(start, _at - start)


func _peek(at: int) -> String:
	return _text[at] if at < _text.length() else ""


func _after_spaces(at: int) -> int:
	while _peek(at) in [" ", "\t", "\r"]:
		at += 1
	return at


func _after_path(at: int) -> int:
	at = _after_step(_after_spaces(at))
	while _peek(_after_spaces(at)) == "/" and _peek(_after_spaces(at) + 1) != "=":
		at = _after_step(_after_spaces(_after_spaces(at) + 1))
	return at


# A name or a string.
func _after_step(at: int) -> int:
	var quote := _peek(at)
	if quote != '"' and quote != "'":
		while at < _text.length() and ("_" + _text[at]).is_valid_identifier():
			at += 1
		return at
	if _text.substr(at, 3) == '"""':
		quote = '"""'
	at += quote.length()
	while at < _text.length() and _text.substr(at, quote.length()) != quote:
		at += 2 if _text[at] == "\\" else 1
	return at + quote.length()
