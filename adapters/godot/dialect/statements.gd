# Puts hooks into the statements of one function. A hook never moves, repeats or replaces what the script does, and
# never copies a value that is written in place, such as a Vector2.
extends Reference

const Tokens := preload("tokens.gd")
const Vocabulary := preload("vocabulary.gd")

var locals := {}
var passed := {}  # The parameters that the game gives values.
var yields := false
var asks := false

var _tokens: Tokens
var _words: Array
var _sites: Reference
var _self: String
var _read := {}  # The values that the function has read so far.
var _hooks := []  # To be evaluated ahead of the statement.
var _inferred := false  # The statement has `:=`, so its expression must keep its static type.


func _init(tokens: Tokens, sites: Reference, is_static: bool) -> void:
	_tokens = tokens
	_words = tokens.words
	_sites = sites
	_self = "null" if is_static else "self"


# Edits a statement or the head of a block, and gives the hooks that must run before it.
func hook(start: int, end: int) -> Array:
	_hooks = []
	var operator := _tokens.find(Vocabulary.ASSIGNMENTS, start, end)
	var declares: bool = _words[start] in ["var", "const"]
	_inferred = declares and operator < end and _words[operator - 1] == ":"
	for index in range(start, end):
		if index > start and _words[index - 1] in ["var", "for"]:
			locals[_words[index]] = true
		elif (operator == end or index > operator) and _words[index].is_valid_identifier():
			if not _words[index].begins_with("set_") and not _words[index] in ["show", "hide"]:
				_read[_value_at(index, start)] = true
		if _words[index + 1] == "(" and _words[index].is_valid_identifier():
			_hook_call(index, start, end)
	if operator < end and not declares:
		_hook_assignment(start, operator, end)
	return _hooks


func _hook_call(name: int, start: int, end: int) -> void:
	var word: String = _words[name]
	var close: int = _tokens.partners[name + 1]
	var dotted: bool = name > start and _words[name - 1] == "."
	var first := _chain_start(name, start)
	if word == "yield" and not dotted:
		_hook_yield(name, close)
	elif word in Vocabulary.PRINTS and not dotted:
		_tokens.surround(name, close, "__fw.printed(__fw.printing(%d), [" % _site(name), "])")
	elif word in Vocabulary.MAKERS and dotted:
		if not _inferred:
			_tokens.surround(first, close, "__fw.made(%d, " % _site(name), ")")
		elif close == end - 1:
			_tokens.surround(close, close, "", "; __fw.made(%d, %s)" % [_site(name), _words[start + 1]])
	elif not dotted and _self == "null":
		return  # Another static function.
	elif word in Vocabulary.REQUESTS:
		if not _inferred or word == "connect":
			_hook_request(first, name, close)
	elif dotted and first == name - 1:
		return  # Of the base class.
	elif word in Vocabulary.ADJUSTERS:
		_hook_write(first, name - 1, name, true)
	elif word in Vocabulary.CHANGERS:
		_hook_write(first, name - 1, name, null)
	elif word.begins_with("set_"):
		_hook_write(first, name - 1, name, _builds_on(_value_at(name, start), name + 1, close))


func _hook_yield(name: int, close: int) -> void:
	yields = true
	var comma := _tokens.find([","], name + 2, close)
	if comma == close:
		_tokens.surround(name, close, "[__fw.wait(%d, __fw_call, \"\"), " % _site(name), "][1]")
	else:
		_tokens.replace(name + 1, "(__fw.wait_for(__fw_call, ")
		_tokens.replace(comma, "), __fw.wait(%d, __fw_call, " % _site(name))
		_tokens.replace(close, "))")
	_tokens.surround(name, close, "__fw.resume(__fw_call, ", ")")


# `a.f(b)` becomes `done(ask(site, a, [b], held).f(held[0]), held)`.
func _hook_request(first: int, name: int, close: int) -> void:
	asks = true
	var arguments := PoolStringArray()
	var next := name + 2
	while next < close:
		arguments.append("__fw_held[%d]" % arguments.size())
		next = _tokens.find([","], next, close) + 1
	var of_base := first == name - 1  # As in `.queue_free()`.
	_tokens.replace(name, "self" if first == name or of_base else "")
	if first != name:
		_tokens.replace(name - 1, "")
	_tokens.replace(name + 1, ", [")
	_tokens.replace(close, "], __fw_held)%s.%s(%s)" % [", " if of_base else "", _words[name], arguments.join(", ")])
	_tokens.surround(first, close, "__fw.ask(%d, " % _site(name, {"of_base": of_base}), "")
	if of_base:
		_tokens.surround(first, close, "[", "][1]")
	_tokens.surround(first, close, "__fw.done(", ", __fw_held)")
	if _inferred:
		_tokens.surround(first, close, "int(", ")")


func _hook_assignment(start: int, operator: int, end: int) -> void:
	var name := operator - 1
	while name > start and _words[name - 1] == "." and _words[name] in ["x", "y", "z", "origin", "basis"]:
		name -= 2
	if _words[operator] != "=":
		_read[_value_at(name, start)] = true
	var relative = _builds_on(_value_at(name, start), operator, end)
	if relative == false and _words[name] == "]":
		relative = null  # The other items stay.
	_hook_write(start, operator, operator, relative)


# Names a value the same way however it is read or written: `self.a.get_position()` as `a.global_position`.
func _value_at(name: int, start: int) -> String:
	var first := _chain_start(name, start)
	var owner := PoolStringArray(_words.slice(first, name - 1) if first < name else []).join("").trim_prefix("self.")
	var values := Vocabulary.values_of(_words[name].trim_prefix("get_"))
	return owner + (values[0] if values else "")


# Whether what these tokens compute builds on the old value. Null if another function may have read that.
func _builds_on(value: String, start: int, end: int):
	if value in _read:
		return true
	for index in range(start + 1, end):
		var word: String = _words[index]
		if word in passed or (_words[index + 1] == "(" and word.is_valid_identifier() and word[0] >= "_"):
			return null
	return false


# The tokens from `first` up to `end` lead to what is written. The recorder follows the steps after the last call.
func _hook_write(first: int, end: int, name: int, relative) -> void:
	var root := first  # The last token of what the steps start from.
	for index in _steps(first, end):
		if _words[index] == "(":
			root = _tokens.partners[index]
	var word: String = _words[root] if first < end else ""
	var member: bool = word.is_valid_identifier() and word != "self" and not word in locals
	var assigns := name == end
	var facts := {"relative": relative, "member": word if member else "", "assigns": assigns}
	var written: String = _words[end - 1 if assigns else name]
	if written in ["set", "call", "callv"] and not assigns:
		written = _words[name + 2].lstrip("\"'").rstrip("\"'")
	facts.values = Vocabulary.values_of(written)
	facts.pauses = Vocabulary.PAUSES.get(written, "")
	if word == "" or (assigns and member and root + 1 == end):
		_hooks.append("__fw.write_own(%d, %s)" % [_site(name, facts), _self])
	elif word.is_valid_identifier():
		if not assigns or root + 1 < end:
			var site := _site(name, facts)
			_hooks.append("__fw.write(%d, %s%s" % [site, word, _hook_path(site, facts, root + 1, end)])
	elif (word == ")" or word[0] == "$") and not _inferred:
		var site := _site(name, facts)
		_tokens.surround(first, root, "__fw.write(%d, " % site, _hook_path(site, facts, root + 1, end))


# Gives the last arguments of `write`. A computed index is reported where it stands, so that it is evaluated no more.
func _hook_path(site: int, facts: Dictionary, start: int, end: int) -> String:
	var keys := PoolStringArray()
	facts.path = []
	facts.computed = []
	for index in _steps(start, end):
		if _words[index] == ".":
			facts.path.append(_words[index + 1])
		elif _words[index] == "[":
			var close: int = _tokens.partners[index]
			var plain: bool = close == index + 2 and not "\n" in _words[index + 1] and _words[index + 1][0] != "$"
			if not plain and not (facts.assigns and close + 1 == end):
				facts.computed.append(keys.size())
				_tokens.surround(index, index, "", "__fw.index(%d, %d, " % [site, keys.size()])
				_tokens.prefix(close, ")")
			facts.path.append(keys.size())
			keys.append(_words[index + 1] if plain else "null")
	facts.direct = facts.path.size() == int(facts.assigns) and not keys  # The root itself is written to.
	return ", %s, [%s])" % [_self, keys.join(", ")] if keys else ", %s)" % _self


func _steps(start: int, end: int) -> Array:
	var steps := []
	while start < end:
		steps.append(start)
		start = int(max(start, _tokens.partners.get(start, start))) + 1
	return steps


# Where `a.b(c)[d].name` begins.
func _chain_start(index: int, start: int) -> int:
	while index > start:
		if _words[index] in ["(", "[", "."] and _ends_value(index - 1):
			index = int(min(index - 1, _tokens.partners.get(index - 1, index)))
		elif _words[index - 1] == ".":
			index -= 1
		else:
			break
	return index


func _ends_value(index: int) -> bool:
	var word: String = _words[index]
	if word.is_valid_identifier():
		return not word in Vocabulary.KEYWORDS or _words[index - 1] == "."
	return word[0] in ")]}$@\"'"


func _site(index: int, facts := {}) -> int:
	return _sites.add(_tokens.lines[index], _words[index], facts)
