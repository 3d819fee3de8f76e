uniform sampler2D mask; // Red where the first colour's silhouettes are, green for the second's.
uniform vec4 firstColor;
uniform vec4 secondColor;
uniform float pixelRatio;
out vec4 fragment;

const vec2 around[8] = vec2[](vec2(1, 0), vec2(0.7, 0.7), vec2(0, 1), vec2(-0.7, 0.7), vec2(-1, 0), vec2(-0.7, -0.7),
                              vec2(0, -1), vec2(0.7, -0.7));

void main() {
    vec2 texel = 1.0 / vec2(textureSize(mask, 0));
    vec2 covered = vec2(0.0);
    for (int index = 0; index < 8; ++index) {
        covered += textureLod(mask, (gl_FragCoord.xy + around[index] * 2.4 * pixelRatio) * texel, 0.0).rg;
    }
    vec2 here = texelFetch(mask, ivec2(gl_FragCoord.xy), 0).rg;
    vec2 outside = clamp(covered * 0.7, 0.0, 1.0) * (1.0 - here);
    // Where both outline one shape, the first moves inside so that both show.
    float inside = here.r * here.g * clamp((8.0 - covered.r) * 0.7, 0.0, 1.0);
    float first = max(outside.r * (1.0 - outside.g), inside);
    fragment = vec4(first > outside.g ? firstColor.rgb : secondColor.rgb, max(first, outside.g));
}
