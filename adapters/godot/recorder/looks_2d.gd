# What the viewport draws of a CanvasItem. Each function gives components, as pairs of a type and its values.
extends Reference

const ROUND_POINTS := 24


static func sprite(node: Sprite, shown: bool) -> Array:
	var texture := node.texture
	var sheet := node.region_rect if node.region_enabled else Rect2(Vector2(), _size_of(texture))
	var size := sheet.size / Vector2(node.hframes, node.vframes)
	var region := Rect2(sheet.position + size * node.frame_coords, size)
	return _picture(node, texture, _placed(node, size), region, shown)


static func animated_sprite(node: AnimatedSprite, shown: bool) -> Array:
	var frames := node.frames
	var exists := frames and frames.has_animation(node.animation)
	var texture: Texture = frames.get_frame(node.animation, node.frame) if exists else null
	return _picture(node, texture, _placed(node, _size_of(texture)), Rect2(Vector2(), _size_of(texture)), shown)


static func texture_rect(node: TextureRect, shown: bool) -> Array:
	var region := Rect2(Vector2(), _size_of(node.texture))
	return _picture(node, node.texture, Rect2(Vector2(), node.rect_size), region, shown)


static func color_rect(node: ColorRect, shown: bool) -> Array:
	var color := node.color * _tint(node)
	return [["Sprite", {
		"rect": Rect2(Vector2(), node.rect_size), "filled": true, "color": _opaque(color), "opacity": color.a,
		"visible": shown, "order": _order(node)
	}]]


static func control(node: Control, shown: bool) -> Array:
	var size := Vector3(node.rect_size.x, node.rect_size.y, 0)
	return [["Outline", {"min": Vector3(), "max": size, "solid": false, "visible": shown}]]


static func polygon(node: Polygon2D, shown: bool) -> Array:
	return _outline(Transform2D(0, node.offset).xform(node.polygon), false, shown)


static func collision_polygon(node: CollisionPolygon2D, _shown: bool) -> Array:
	return _outline(node.polygon, true, not node.disabled)


static func collision_shape(node: CollisionShape2D, _shown: bool) -> Array:
	var shape = node.shape
	var points := []
	if shape is RectangleShape2D:
		for corner in [Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)]:
			points.append(corner * shape.extents)
	elif shape is CircleShape2D or shape is CapsuleShape2D:
		var stretch: float = shape.height / 2 if shape is CapsuleShape2D else 0.0
		for step in ROUND_POINTS:
			var point := Vector2(shape.radius, 0).rotated(TAU * (step + 0.5) / ROUND_POINTS)
			points.append(point + Vector2(0, sign(point.y) * stretch))
	elif shape is ConvexPolygonShape2D:
		points = Array(shape.points)
	elif shape is ConcavePolygonShape2D:
		points = Array(shape.segments)
	elif shape is SegmentShape2D:
		points = [shape.a, shape.b]
	elif shape is RayShape2D:
		points = [Vector2(), Vector2(0, shape.length)]
	elif shape is LineShape2D:
		for side in [-1000, 1000]:
			points.append(shape.normal * shape.d + shape.normal.tangent() * side)
	return _outline(points, true, not node.disabled)


static func camera(node: Camera2D, _shown: bool) -> Array:
	var height: float = ProjectSettings.get_setting("display/window/size/height")
	var offset := node.offset
	if node.anchor_mode == Camera2D.ANCHOR_MODE_FIXED_TOP_LEFT:
		offset += Vector2(ProjectSettings.get_setting("display/window/size/width"), height) * node.zoom / 2
	var values := {"projection": "orthographic", "size": height * node.zoom.y, "current": node.current}
	values.offset = [offset.x, offset.y, 0]
	return [["Camera", values]]


static func tile_map(node: TileMap, shown: bool) -> Array:
	var tiles := node.tile_set
	var quads := {}
	for cell in node.get_used_cells() if tiles else []:
		var tile := node.get_cellv(cell)
		var texture: Texture = tiles.tile_get_texture(tile) if tile in tiles.get_tiles_ids() else null
		if not texture:
			continue
		var region := tiles.tile_get_region(tile)
		if tiles.tile_get_tile_mode(tile) != TileSet.SINGLE_TILE:
			var size := tiles.autotile_get_size(tile)
			var pitch := size + Vector2.ONE * tiles.autotile_get_spacing(tile)
			region = Rect2(region.position + pitch * node.get_cell_autotile_coord(cell.x, cell.y), size)
		elif region.has_no_area():
			region.size = texture.get_size()
		var rect := Rect2(node.map_to_world(cell) + tiles.tile_get_texture_offset(tile), region.size)
		rect = _flipped(rect, node.is_cell_x_flipped(cell.x, cell.y), node.is_cell_y_flipped(cell.x, cell.y))
		var file := _file_of(texture)
		if not file in quads:
			quads[file] = []
		for part in [rect, _in_file(texture, region)]:
			for number in [part.position.x, part.position.y, part.size.x, part.size.y]:
				quads[file].append(number)
	var components := []
	for file in quads:
		var values := {"texture": {"file": file}, "quads": quads[file], "color": _tint(node), "visible": shown}
		values.order = _order(node)
		components.append(["Tiles", values])
	return components


static func _outline(points, solid: bool, shown: bool) -> Array:
	var flat := []
	for point in points:
		flat += [point.x, point.y]
	return [["Outline", {"points": flat, "solid": solid, "visible": shown}]]


static func _picture(node: CanvasItem, texture: Texture, rect: Rect2, region: Rect2, shown: bool) -> Array:
	var color := _tint(node)
	return [["Sprite", {
		"texture": {"file": _file_of(texture)}, "rect": rect, "region": _in_file(texture, region),
		"color": _opaque(color), "opacity": color.a, "visible": shown and texture != null, "order": _order(node)
	}]]


static func _placed(node, size: Vector2) -> Rect2:
	return _flipped(Rect2(node.offset - (size / 2 if node.centered else Vector2()), size), node.flip_h, node.flip_v)


static func _flipped(rect: Rect2, in_x: bool, in_y: bool) -> Rect2:
	var turned := rect.size * Vector2(int(in_x), int(in_y))
	return Rect2(rect.position + turned, rect.size - 2 * turned)


static func _size_of(texture: Texture) -> Vector2:
	return texture.get_size() if texture else Vector2()


static func _file_of(texture) -> String:
	if texture is AtlasTexture:
		return _file_of(texture.atlas)
	var path: String = texture.resource_path if texture else ""
	return path.trim_prefix("res://") if path.begins_with("res://") and not "::" in path else ""


static func _in_file(texture, region: Rect2) -> Rect2:
	return Rect2(region.position + texture.region.position, region.size) if texture is AtlasTexture else region


static func _tint(node: CanvasItem) -> Color:
	return node.modulate * node.self_modulate


static func _opaque(color: Color) -> Color:
	return Color(color.r, color.g, color.b)


static func _order(node: Node) -> int:
	var order := 0
	var relative := true
	while node:
		if node is CanvasLayer:
			return order + node.layer * 2 * VisualServer.CANVAS_ITEM_Z_MAX
		if node is Node2D and relative:
			order += node.z_index
			relative = node.z_as_relative
		node = node.get_parent()
	return order
