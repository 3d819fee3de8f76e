// The cofactors keep normals upright under uneven scale; a mirror turns them inside out.
vec3 normalInWorld(vec3 local, mat3x4 matrix) {
    mat3 cofactors = mat3(cross(matrix[1].xyz, matrix[2].xyz), cross(matrix[2].xyz, matrix[0].xyz),
                          cross(matrix[0].xyz, matrix[1].xyz));
    return normalize(local * cofactors) * (dot(cofactors[0], matrix[0].xyz) < 0.0 ? -1.0 : 1.0);
}
