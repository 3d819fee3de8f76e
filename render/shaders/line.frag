in vec4 color;
in vec3 place;
flat in float halfWidth;
out vec4 fragment;

void main() {
    vec2 onScreen = place.xy / place.z;
    float coverage = clamp(halfWidth + 0.5 - abs(onScreen.x), 0.0, 1.0);
    float inDash = step(fract(onScreen.y), 0.55);
    fragment = vec4(color.rgb, color.a * coverage * inDash);
}
