# What the viewport draws of a Spatial. Each function gives components, as pairs of a type and its values.
extends Reference


static func mesh_instance(node: MeshInstance, shown: bool) -> Array:
	var mesh = node.mesh
	var shapes := {"CubeMesh": "box", "SphereMesh": "sphere", "CylinderMesh": "cylinder", "PlaneMesh": "plane"}
	var material = node.material_override
	if not material and mesh and mesh.get_surface_count() > 0:
		material = mesh.material if mesh is PrimitiveMesh else mesh.surface_get_material(0)
	var color: Color = material.albedo_color if material is SpatialMaterial else Color.white
	if not mesh or not mesh.get_class() in shapes:
		var box := _box(node.get_aabb(), false, shown)
		box[1].color = color
		return [box]
	var size := Vector3(1, 1, 1)
	if mesh is CubeMesh:
		size = mesh.size
	elif mesh is PlaneMesh:
		size = Vector3(mesh.size.x, 1, mesh.size.y)
	else:
		var radius: float = mesh.radius if mesh is SphereMesh else max(mesh.top_radius, mesh.bottom_radius)
		size = Vector3(2 * radius, mesh.height, 2 * radius)
	return [["Mesh", {"shape": shapes[mesh.get_class()], "size": size, "color": color, "visible": shown}]]


static func bounds(node: VisualInstance, shown: bool) -> Array:
	return [_box(node.get_aabb(), false, shown)]


static func grid_map(node: GridMap, shown: bool) -> Array:
	var boxes := []
	var cells := node.get_used_cells()
	cells.sort()
	var box := AABB()
	for index in cells.size():
		var cell: Vector3 = cells[index]
		var own := AABB(node.map_to_world(cell.x, cell.y, cell.z) - node.cell_size / 2, node.cell_size)
		box = box.merge(own) if index > 0 and cells[index - 1] == cell + Vector3.FORWARD else own
		if index + 1 == cells.size() or cells[index + 1] != cell + Vector3.BACK:  # One box for each row of cells.
			boxes.append(_box(box, false, shown))
	return boxes


static func collision_shape(node: CollisionShape, _shown: bool) -> Array:
	var shape = node.shape
	var values := {"trigger": node.get_parent() is Area}
	if shape is BoxShape:
		values.shape = "box"
		values.size = 2 * shape.extents
	elif shape is SphereShape:
		values.shape = "sphere"
		values.size = 2 * shape.radius * Vector3.ONE
	elif shape is CylinderShape:
		values.shape = "cylinder"
		values.size = Vector3(2 * shape.radius, shape.height, 2 * shape.radius)
	else:
		return [_box(_bounds_of(shape), true, not node.disabled)]
	return [["Collider", values]]


static func camera(node: Camera, _shown: bool) -> Array:
	var flat := node.projection == Camera.PROJECTION_ORTHOGONAL
	return [["Camera", {
		"projection": "orthographic" if flat else "perspective", "fov": node.fov, "size": node.size,
		"near": node.near, "far": node.far, "current": node.current
	}]]


static func light(node, shown: bool) -> Array:
	var directional: bool = node is DirectionalLight
	return [["Light", {
		"kind": "directional" if directional else "point", "color": node.light_color,
		"intensity": node.light_energy if shown else 0.0, "range": node.get_param(Light.PARAM_RANGE)
	}]]


static func _bounds_of(shape) -> AABB:
	if shape is CapsuleShape:  # It lies along Z, and a Collider's along Y.
		var half := Vector3(shape.radius, shape.radius, shape.radius + shape.height / 2)
		return AABB(-half, 2 * half)
	if shape is RayShape:
		return AABB(Vector3(), Vector3(0, 0, shape.length))
	var points := PoolVector3Array()
	if shape is ConvexPolygonShape or shape is ConcavePolygonShape:
		points = shape.points if shape is ConvexPolygonShape else shape.get_faces()
	var box := AABB(points[0] if points else Vector3(), Vector3())
	for point in points:
		box = box.expand(point)
	return box


static func _box(box: AABB, solid: bool, shown: bool) -> Array:
	return ["Outline", {"min": box.position, "max": box.end, "solid": solid, "visible": shown}]
