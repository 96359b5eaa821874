// The look of Amit Patel's mapgen4: biome colours, soft light, and ink on ridges and coasts.
// Colours are chosen and blended in sRGB, where equal steps look equal, and lit in linear light.

uniform float u_outline;
uniform float u_outline_coast;
uniform float u_texture;
uniform float u_biome_colors;

const vec3 DESERT = vec3(220, 200, 150) / 255.0;
const vec3 STEPPE = vec3(196, 194, 134) / 255.0;
const vec3 GRASS = vec3(150, 181, 118) / 255.0;
const vec3 FOREST = vec3(78, 136, 88) / 255.0;
const vec3 TUNDRA = vec3(158, 166, 140) / 255.0;
const vec3 HEATH = vec3(170, 160, 122) / 255.0;
const vec3 ROCK = vec3(184, 175, 163) / 255.0;
const vec3 SNOW = vec3(222, 224, 228) / 255.0;
const vec3 SEA_ICE = vec3(196, 214, 230) / 255.0;
const vec3 SHALLOWS = vec3(84, 172, 204) / 255.0;
const vec3 SHELF = vec3(56, 112, 178) / 255.0;
const vec3 OCEAN = vec3(46, 72, 142) / 255.0;
const vec3 ABYSS = vec3(27, 40, 92) / 255.0;
const vec3 RIVER = vec3(62, 138, 192) / 255.0;
const vec3 PARCHMENT = vec3(0.9, 0.8, 0.7);

float ramp(float from, float to, float value) {
    return clamp((value - from) / (to - from), 0.0, 1.0);
}

// `height` is a share of the world's highest, and `steep` runs from 0 to 1.
vec3 land_colour(float height, float steep, Cover here) {
    float wet = here.moisture;
    vec3 colour = mix(DESERT, STEPPE, ramp(0.18, 0.38, wet));
    colour = mix(colour, GRASS, ramp(0.38, 0.62, wet));
    colour = mix(colour, FOREST, ramp(0.62, 1.0, wet));
    colour = mix(colour, TUNDRA, ramp(0.62, 0.85, here.cold));
    // The tree line and the snow line come down towards the poles, and snow slides off cliffs.
    float chill = height + 0.7 * here.cold;
    float bare = height + 0.08 * steep + 0.3 * here.cold * here.cold + 0.35 * (0.35 - min(wet, 0.6));
    colour = mix(colour, HEATH, 0.7 * ramp(0.08, 0.34, bare));
    colour = mix(colour, ROCK, ramp(0.26, 0.54, bare));
    float snow = smoothstep(0.52, 0.66, min(chill, 0.8) - 0.16 * steep * steep + 0.03 * here.grain);
    return mix(colour, SNOW, snow);
}

// `depth` is a share of the world's deepest, and `blur` is how much it changes in a pixel.
vec3 sea_colour(float depth, float blur) {
    vec3 edges = clamp((depth - vec3(0.018, 0.045, 0.1)) / blur + 0.5, 0.0, 1.0);
    vec3 shelf = mix(SHALLOWS, SHELF, 0.3 * (edges.x + edges.y) + 3.0 * min(depth, 0.1));
    vec3 deep = mix(mix(SHELF, OCEAN, 0.4 + 0.6 * ramp(0.1, 0.4, depth)), ABYSS, ramp(0.4, 1.0, depth));
    return mix(shelf, deep, edges.z);
}

// How far the ground just below on the screen stands above this: the ink lands above silhouettes.
float ridge_ink() {
    int width = line_pixels();
    float below = max(height_seen(ivec2(0, width)),
                      0.5 * (height_seen(ivec2(-width, width)) + height_seen(ivec2(width, width))));
    float beside = max(height_seen(ivec2(-width, 0)), height_seen(ivec2(width, 0)));
    float here = height_seen(ivec2(0));
    return max(max(below - here, 0.4 * (beside - here)) * u_scale / float(width) - 0.008, 0.0);
}

vec3 style_colour() {
    float metres = elevation(vec2(0.0));
    vec4 around = vec4(elevation(vec2(1, 0)), elevation(vec2(0, 1)), elevation(vec2(-1, 0)),
                       elevation(vec2(0, -1)));
    vec2 rise = 0.5 * (around.xy - around.zw);
    float per_pixel = length(rise) * pixel_samples() + 1e-9;
    // Pixels from the coast, going by the slope. Low ground under a steep bank would seem to be on
    // it, so it is at least a sample away unless a neighbour is across it.
    bool on_coast = any(notEqual(greaterThan(around, vec4(0.0)), bvec4(metres > 0.0)));
    float away = max(abs(metres) / per_pixel, on_coast ? 0.0 : 1.5 / pixel_samples());
    float inland = metres > 0.0 ? away : -away;
    Cover here = cover();

    // Gentle slopes are steepened, so that plains keep some shape.
    float height = metres / max(u_range.y, 1e-6);
    float lowland = mix(1.0, inversesqrt(clamp(3.0 * height, 0.04, 1.0)), u_slope_gain.y);
    vec2 slope = rise * (u_slope_gain.x * lowland / sample_metres());
    slope *= 0.9 * inversesqrt(length(slope) + 0.45);
    vec3 normal = normal_of(slope);
    float steep = 1.0 - normal.z;

    float land = clamp(inland + 0.5, 0.0, 1.0);
    float river = clamp(0.5 - here.river / pixel_samples(), 0.0, 1.0);
    float deepest = max(-u_range.x, 1e-6);
    vec3 sea = sea_colour(clamp(-metres / deepest, 0.0, 1.0), per_pixel / deepest + 1e-6);
    vec3 ground = land_colour(height, min(2.5 * steep, 1.0), here);
    // A river takes on the colour of the shallows as it comes down to them.
    vec3 fresh = mix(sea, RIVER, ramp(0.0, 0.01, height));
    vec3 colour = mix(sea, mix(ground, fresh, river), land);
    float frozen = here.cold + 0.07 * max(min(metres, 0.0) / deepest, -0.6) - 0.25 * (here.moisture - 0.75);
    colour = mix(colour, SEA_ICE, (1.0 - land * (1.0 - river)) * smoothstep(0.915, 0.925, frozen));
    float dry = land * (1.0 - river);
    colour = mix(PARCHMENT * (0.8 + 0.2 * dry), colour, u_biome_colors);

    // Sunlight is warm and the sky's is cool. Level ground gets 1 of the two together.
    float direct = max(1.0 + dot(normal.xy, u_light.xy) / u_light.z - 0.45 * steep, 0.0);
    vec3 light = vec3(0.76, 0.73, 0.66) * direct + vec3(0.24, 0.27, 0.34);
    light *= max(1.0 + 0.3 * u_texture * here.grain * min(0.1 + 3.0 * steep, 1.0), 0.0);
    light = mix(vec3(1.0), light, dry + 0.04 * (1.0 - land));

    float coast = clamp(0.5 + 0.7 * u_scale - abs(inland + 0.3 * u_scale), 0.0, 1.0);
    coast *= min(u_scale, 1.0) * (1.0 - clamp(1.0 - here.river, 0.0, 1.0));
    float ink = 1.0 + 20.0 * u_outline * ridge_ink() * (1.0 - land * river) + 1.1 * u_outline_coast * coast;
    // Pale ground gains less from bright light, so that sunlit snow keeps its shape.
    vec3 albedo = to_linear(colour);
    float gain = min(1.75 * (1.0 - max(max(albedo.r, albedo.g), albedo.b)), 1.0);
    return albedo * min(light, 1.0 + gain * (light - 1.0)) / (ink * ink);
}
