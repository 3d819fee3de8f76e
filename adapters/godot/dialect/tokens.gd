# A GDScript text as tokens, which can be edited without moving any of them to another line.
extends Reference

const Scanner := preload("scanner.gd")

var words := []  # As they were written. A line break within brackets is no token.
var lines := []
var partners := {}  # The index of each bracket's other half.
var balanced := true

var _gaps := []
var _edited := []


func _init(text: String) -> void:
	var scanner := Scanner.new(text + "\n")
	var open := []
	var gap := ""
	var line := 1
	while not scanner.is_done():
		gap += scanner.take_gap()
		var word := scanner.take_word()
		if word == "\n" and not open.empty():
			gap += word
			continue
		if word in ["(", "[", "{"]:
			open.append(words.size())
		elif word in [")", "]", "}"]:
			if open.empty():
				balanced = false
				return
			partners[words.size()] = open.back()
			partners[open.pop_back()] = words.size()
		line += gap.count("\n")
		words.append(word)
		lines.append(line)
		_gaps.append(gap)
		line += word.count("\n")
		gap = ""
	balanced = open.empty() and words.back() == "\n"
	_edited = words.duplicate()


func indent_of(index: int) -> int:
	return _gaps[index].length()


# The first of `wanted` outside all brackets, or `end`.
func find(wanted: Array, start: int, end: int) -> int:
	while start < end and not words[start] in wanted:
		start = int(max(start, partners.get(start, start))) + 1
	return start


# Later edits go around earlier ones.
func surround(first: int, last: int, before: String, after: String) -> void:
	_edited[first] = before + _edited[first]
	_edited[last] += after


func prefix(index: int, text: String) -> void:
	surround(index, index, text, "")


# For a token that has nothing put before it.
func replace(index: int, text: String) -> void:
	_edited[index] = text + _edited[index].substr(words[index].length())


func text() -> String:
	var parts := []
	for index in words.size():
		parts.append(_gaps[index] + _edited[index])
	return PoolStringArray(parts).join("")
