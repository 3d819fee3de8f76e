in vec3 worldNormal;
in vec4 color;
out vec4 fragment;

uniform float alphaCutoff;

#if TEXTURED
uniform sampler2D image;
in vec2 texturePlace;
#endif

#include "light.glsl"

void main() {
    vec4 surface = color;
#if TEXTURED
    vec4 texel = texture(image, texturePlace);
    surface.rgb *= texel.rgb;
#if TRANSLUCENT || CUT_OUT
    surface.a *= texel.a;
#endif
#endif
#if CUT_OUT
    if (surface.a < alphaCutoff * color.a) {
        discard;
    }
#endif
#if UNLIT
    fragment = surface;
#else
    fragment = lit(surface, normalize(gl_FrontFacing ? worldNormal : -worldNormal));
#endif
}
