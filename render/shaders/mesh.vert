layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 vertexColor;
layout(location = 4) in mat3x4 rows;
layout(location = 7) in vec4 instanceColor;

uniform mat4 worldToClip;

out vec3 worldNormal;
out vec4 color;
#if CUT_OUT
out float coverage;
#endif
#if TEXTURED
out vec2 texturePlace;
#endif
#if MAX_LAMPS
out vec3 worldPosition;
#endif
#if SHADOWS
uniform mat4 worldToShadow;
uniform float shadowTexel;
out vec3 shadowPlace;
#endif

#include "normal.glsl"

void main() {
    vec3 world = vec4(position, 1.0) * rows;
    gl_Position = worldToClip * vec4(world, 1.0);
    worldNormal = normalInWorld(normal, rows);

    color = vec4(vertexColor.rgb * instanceColor.rgb, instanceColor.a);
#if TRANSLUCENT
    color.a *= vertexColor.a;
#elif CUT_OUT
    coverage = vertexColor.a;
#endif
#if TEXTURED
    texturePlace = uv;
#endif
#if MAX_LAMPS
    worldPosition = world;
#endif
#if SHADOWS
    // Looking from just above the surface keeps it from shading itself.
    shadowPlace = (worldToShadow * vec4(world + worldNormal * shadowTexel * 1.5, 1.0)).xyz * 0.5 + 0.5;
#endif
}
