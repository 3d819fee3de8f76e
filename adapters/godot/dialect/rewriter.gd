# Rewrites a script so that it reports to the recorder, the autoload `__fw`. Every statement stays on its line.
# All that knows GDScript's syntax is in this folder.
extends Reference

const Statements := preload("statements.gd")
const Tokens := preload("tokens.gd")
const Vocabulary := preload("vocabulary.gd")


class Block:
	var kind := "class"
	var indent := -1
	var name := 0  # Of a function: its token.
	var is_static := false
	var body := []  # Of a function: where its first statement starts and ends, and whether that is on the same line.
	var variables := []  # Of a class.
	var first_variable := -1
	var first_onready := -1
	var has_ready := false


var _tokens: Tokens
var _words: Array
var _sites: Reference
var _blocks := [Block.new()]
var _function: Block
var _statements: Statements


# `sites.add(line, name, facts)` gives the number by which a hook names its place.
func _init(text: String, sites: Reference) -> void:
	_tokens = Tokens.new(text)
	_words = _tokens.words
	_sites = sites


# Empty if the script cannot be read.
func rewrite() -> String:
	if not _tokens.balanced:
		return ""
	var start := 0
	while start < _words.size():
		var end := _tokens.find(["\n"], start, _words.size())
		if end > start:
			var indent := _tokens.indent_of(start)
			while _blocks.back().indent >= indent:
				_close(_blocks.pop_back())
			_read_line(start, end, indent)
		start = end + 1
	while not _blocks.empty():
		_close(_blocks.pop_back())
	return _tokens.text()


func _read_line(start: int, end: int, indent: int) -> void:
	var inline := false  # The statement follows a colon, and is all of its block.
	var is_pattern: bool = _blocks.back().kind == "match"
	while start < end:
		var keyword := start + 1 if _words[start] in Vocabulary.FUNCTION_MODIFIERS else start
		var opens: bool = is_pattern or _words[keyword] in Vocabulary.BLOCKS
		var stop := _tokens.find([":" if opens else ";"], start, end)
		if _function and _function.body.empty():
			_function.body = [start, stop, inline]
		if is_pattern:
			_declare(start, stop)
		elif _function and stop > start:
			_put_before(_statements.hook(start, stop), start, stop, inline)
		elif not opens:
			_read_member(start, stop)
		if opens:
			_open("pattern" if is_pattern else _words[keyword], indent, start, keyword + 1)
		inline = opens
		is_pattern = false
		start = stop + 1


func _open(kind: String, indent: int, start: int, name: int) -> void:
	var block := Block.new()
	block.kind = kind
	block.indent = indent
	if kind == "func" and name + 1 in _tokens.partners:
		block.name = name
		block.is_static = _words[start] == "static"
		_blocks.back().has_ready = _blocks.back().has_ready or _words[name] == "_ready"
		_function = block
		_statements = Statements.new(_tokens, _sites, block.is_static)
		_declare(name + 1, _tokens.partners[name + 1])
		if not _words[name] in Vocabulary.CALLBACKS:
			_statements.passed = _statements.locals.duplicate()
	_blocks.append(block)


func _declare(start: int, end: int) -> void:
	for index in range(start, end):
		if _words[index] in ["(", ",", "var"]:
			_statements.locals[_words[index + 1]] = true


func _read_member(start: int, end: int) -> void:
	var block: Block = _blocks.back()
	var keyword := _tokens.find(["var"], start, end)
	if keyword < end:
		block.variables.append(_words[keyword + 1])
		if block.first_variable < 0:
			block.first_variable = start
		if block.first_onready < 0 and _tokens.find(["onready"], start, keyword) < keyword:
			block.first_onready = start


# A block on its head's line has room for one statement, so there the hooks go into that statement.
func _put_before(hooks: Array, start: int, end: int, inline: bool) -> void:
	if hooks.empty():
		return
	var list := PoolStringArray(hooks).join(", ")
	if _words[start] in ["if", "elif", "while", "return"] and end > start + 1:
		_tokens.surround(start + 1, end - 1, " [%s, " % list, "][-1]")
	elif inline:
		_tokens.prefix(start, "for __fw_%d in [[%s]]: " % [start, list])
	else:
		_tokens.prefix(start, PoolStringArray(hooks).join("; ") + "; ")


func _close(block: Block) -> void:
	if block == _function:
		if not block.body.empty():
			_guard(block.body[0], block.body[1], block.body[2])
		_function = null
	elif block.first_variable >= 0:
		_add_members(block)


# The guard is a local, so it is released however the function ends, also by an error.
func _guard(start: int, end: int, inline: bool) -> void:
	var locals := {}
	var name: String = _words[_function.name]
	if name in Vocabulary.UNHEARD and not _statements.yields:
		locals["__fw_call"] = "__fw.enter_unheard()"
	elif _statements.yields or not _function.is_static:
		var hook := "enter_coroutine" if _statements.yields else "enter"
		var owner := "null" if _function.is_static else "self"
		locals["__fw_call"] = "__fw.%s(%d, %s)" % [hook, _function_site(_function.name, name), owner]
	if _statements.asks:
		locals["__fw_held"] = "[]"
	if inline and _words[start] == "return" and end > start + 1 and not (_statements.yields or _statements.asks):
		_put_before(locals.values(), start, end, true)  # A loop would hide the `return` from the type checker.
		return
	for local in locals:
		_tokens.prefix(start, ("for %s in [%s]: " if inline else "var %s = %s; ") % [local, locals[local]])


# A function of the class itself reads its variables without calling their getters.
func _add_members(block: Block) -> void:
	var site: int = _sites.add(_tokens.lines[block.first_variable], "", {"variables": block.variables})
	var list := PoolStringArray(block.variables).join(", ")
	_tokens.prefix(block.first_variable, "func __fw_variables_%d(): return [%s]; " % [site, list])
	if block.first_onready >= 0 and not block.has_ready:
		site = _function_site(block.first_onready, "_ready")
		_tokens.prefix(block.first_onready, "func _ready(): __fw.enter(%d, self); " % site)


func _function_site(index: int, name: String) -> int:
	return _sites.add(_tokens.lines[index], name, {"callback": name in Vocabulary.CALLBACKS})
