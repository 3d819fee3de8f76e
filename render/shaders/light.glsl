uniform vec3 sky;
uniform vec3 ground;

#if SUNS
struct Sun {
    vec3 towards;
    vec3 color;
};
uniform Sun suns[SUNS];
#endif

#if MAX_LAMPS
struct Lamp {
    vec3 position;
    float range;
    vec3 color;
};
uniform Lamp lamps[MAX_LAMPS];
uniform int lampCount;
in vec3 worldPosition;
#endif

#if SHADOWS
uniform sampler2DShadow shadowMap;
in vec3 shadowPlace;

float sunlit() {
    vec2 offCentre = abs(shadowPlace.xy - 0.5);
    float lit = texture(shadowMap, vec3(shadowPlace.xy, min(shadowPlace.z, 1.0)));
    return max(offCentre.x, offCentre.y) < 0.5 ? mix(0.2, 1.0, lit) : 1.0;
}
#else
float sunlit() {
    return 1.0;
}
#endif

vec3 lightOn(vec3 normal) {
    vec3 light = mix(ground, sky, normal.y * 0.5 + 0.5);
#if SUNS
    for (int index = 0; index < SUNS; ++index) {
        light += suns[index].color * max(dot(normal, suns[index].towards), 0.0) * (index == 0 ? sunlit() : 1.0);
    }
#endif
#if MAX_LAMPS
    for (int index = 0; index < lampCount; ++index) {
        vec3 towards = lamps[index].position - worldPosition;
        float away = max(length(towards), 1e-6);
        float reach = max(1.0 - away / lamps[index].range, 0.0);
        light += lamps[index].color * reach * max(dot(normal, towards / away), 0.0);
    }
#endif
    // Too much light keeps its hue, and does not burn the colours out.
    return light / max(max(light.r, light.g), max(light.b, 1.0));
}

vec4 lit(vec4 surface, vec3 normal) {
    return vec4(surface.rgb * sqrt(lightOn(normal)), surface.a); // The root stands for sRGB's curve.
}
