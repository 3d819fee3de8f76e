extends Reference


# Paths from `folder`, in a fixed order.
static func list(folder: String, hidden := false, below := "") -> Array:
	var found := []
	var directory := Directory.new()
	if directory.open(folder.plus_file(below)) != OK or directory.list_dir_begin(true, not hidden) != OK:
		return found
	var name := directory.get_next()
	while name != "":
		found += list(folder, hidden, below + name + "/") if directory.current_is_dir() else [below + name]
		name = directory.get_next()
	found.sort()
	return found


static func exists(path: String) -> bool:
	return File.new().file_exists(path)


static func read_bytes(path: String, limit := 1 << 30) -> PoolByteArray:
	var file := File.new()
	if file.open(path, File.READ) != OK:
		return PoolByteArray()
	return file.get_buffer(int(min(file.get_len(), limit)))


# Empty if it is missing or no UTF-8.
static func read(path: String) -> String:
	return read_bytes(path).get_string_from_utf8()


static func write(path: String, text: String) -> bool:
	return write_bytes(path, text.to_utf8())


static func write_bytes(path: String, bytes: PoolByteArray) -> bool:
	var directory := Directory.new()
	directory.make_dir_recursive(path.get_base_dir())
	if exists(path):
		directory.remove(path)  # It may be read-only.
	var file := File.new()
	if file.open(path, File.WRITE) != OK:
		return false
	file.store_buffer(bytes)
	return true


static func copy_folder(from: String, to: String) -> bool:
	for path in list(from, true):
		if not write_bytes(to.plus_file(path), read_bytes(from.plus_file(path))):
			return false
	return true
