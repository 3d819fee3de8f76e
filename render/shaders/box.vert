// For a box without texture, lamps or shadows. Each face has one colour, which is worked out here and not for each pixel.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 4) in mat3x4 rows;
layout(location = 7) in vec4 instanceColor;

uniform mat4 worldToClip;
flat out vec4 color;

#include "light.glsl"
#include "normal.glsl"

void main() {
    gl_Position = worldToClip * vec4(vec4(position, 1.0) * rows, 1.0);
    color = lit(instanceColor, normalInWorld(normal, rows));
}
