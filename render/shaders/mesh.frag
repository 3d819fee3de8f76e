in vec3 worldNormal;
in vec4 color;
out vec4 fragment;

#if CUT_OUT
uniform float alphaCutoff;
in float coverage;
#endif

#if TEXTURED
uniform sampler2D image;
in vec2 texturePlace;
#endif

#include "light.glsl"

void main() {
    vec4 surface = color;
    float textureAlpha = 1.0;
#if TEXTURED
    vec4 texel = texture(image, texturePlace);
    surface.rgb *= texel.rgb;
    textureAlpha = texel.a;
#endif
#if TRANSLUCENT
    surface.a *= textureAlpha;
#elif CUT_OUT
    // An alpha that equals the cutoff is kept, however its interpolation rounds.
    if (coverage * textureAlpha < alphaCutoff - 1e-5) {
        discard;
    }
#endif
#if UNLIT
    fragment = surface;
#else
    fragment = lit(surface, normalize(gl_FrontFacing ? worldNormal : -worldNormal));
#endif
}
