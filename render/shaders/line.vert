layout(location = 0) in vec3 from;
layout(location = 1) in vec3 to;
layout(location = 2) in vec4 fromColor;
layout(location = 3) in vec4 toColor;
layout(location = 4) in float widthPixels;
layout(location = 5) in float dashPixels;

uniform mat4 view;
uniform mat4 projection;
uniform vec2 areaPixels;
uniform float pixelRatio;
uniform float liftPixels; // Towards the eye, so that a line wins or loses against the surface that it lies on.
uniform float opacity;

out vec4 color;
out vec3 place; // Pixels across and dashes along, and 1; all times w, which undoes the perspective correction.
flat out float halfWidth;

vec4 toClip(vec3 point) {
    vec4 seen = view * vec4(point, 1.0);
    float lift = liftPixels * pixelRatio * 2.0 / (projection[1][1] * areaPixels.y);
    if (projection[2][3] == 0.0) {
        seen.z += lift;
    } else {
        seen.xyz *= 1.0 - lift;
    }
    return projection * seen;
}

void main() {
    vec4 start = toClip(from);
    vec4 end = toClip(to);

    // Only the part beyond the near plane has a direction on the screen.
    float startRoom = start.z + start.w;
    float endRoom = end.z + end.w;
    float crossing = clamp(startRoom / (startRoom - endRoom), 0.0, 1.0);
    vec2 kept = vec2(startRoom < 0.0 ? crossing : 0.0, endRoom < 0.0 ? crossing : 1.0);
    vec4 first = mix(start, end, kept.x);
    vec4 last = mix(start, end, kept.y);

    vec2 along = (last.xy / last.w - first.xy / first.w) * areaPixels * 0.5;
    float lengthPixels = max(length(along), 1e-6);
    bool atEnd = gl_VertexID >= 2;
    halfWidth = widthPixels * pixelRatio * 0.5;
    float across = (halfWidth + 0.5) * (gl_VertexID % 2 == 0 ? -1.0 : 1.0);

    gl_Position = atEnd ? last : first;
    gl_Position.xy += vec2(-along.y, along.x) / lengthPixels * across * 2.0 / areaPixels * gl_Position.w;
    color = mix(fromColor, toColor, atEnd ? kept.y : kept.x) * vec4(1.0, 1.0, 1.0, opacity);
    float dashes = atEnd && dashPixels > 0.0 ? lengthPixels / (2.0 * dashPixels * pixelRatio) : 0.0;
    place = vec3(across, dashes, 1.0) * gl_Position.w;
}
