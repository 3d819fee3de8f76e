# Imports the assets of a project that has not been opened in Godot's editor since they came.
extends Reference

const Files := preload("files.gd")
const IMPORTED := [
	"png", "jpg", "jpeg", "webp", "svg", "bmp", "tga", "hdr", "exr", "wav", "ogg", "obj", "dae", "gltf", "glb", "escn"
]
# An export is the one command that waits for the import and then ends. This one packs nothing.
const PRESET := """[preset.0]
name="import"
platform="Linux/X11"
runnable=false
export_filter="resources"
export_files=PoolStringArray()
include_filter=""
exclude_filter=""
patch_list=PoolStringArray()
[preset.0.options]
"""


static func need_import(game: String) -> bool:
	var product := RegEx.new()
	product.compile("(?m)^path[.\\w]*=\"res://(.*)\"")
	var files := Files.list(game)
	var ignored := []
	for path in Files.list(game, true):
		if path.get_file() == ".gdignore":
			ignored.append(path.trim_suffix(".gdignore"))
	for path in files:
		if _is_below(path, ignored):
			continue
		if path.get_extension().to_lower() in IMPORTED and not Files.exists(game.plus_file(path + ".import")):
			return true
		if path.get_extension() == "import" and Files.exists(game.plus_file(path.get_basename())):
			for found in product.search_all(Files.read(game.plus_file(path))):
				if not Files.exists(game.plus_file(found.strings[1])):
					return true
	return false


static func import_all(game: String) -> void:
	Files.write(game.plus_file("export_presets.cfg"), PRESET)
	var arguments := ["--no-window", "--path", game, "--export-pack", "import", game.plus_file(".import/none.pck")]
	OS.execute(OS.get_executable_path(), arguments, true, [], true)


static func _is_below(path: String, folders: Array) -> bool:
	for folder in folders:
		if path.begins_with(folder):
			return true
	return false
