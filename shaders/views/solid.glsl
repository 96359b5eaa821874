// Colours a 3D view from the record of what each pixel sees: ground, the side of a block, or sky.

layout(binding = 2) uniform sampler2DRect u_cover;
layout(binding = 3) uniform sampler2DRect u_seen; // as meshes/surface.frag.glsl writes it
layout(binding = 6) uniform sampler2DRect u_daylight;
uniform float u_linear_light;                     // 1 if the style's colours are
uniform float u_grey;                             // 1 if the style's are
uniform float u_floor; // the sea level, for a style that would shade the sea floor
uniform float u_pixel_samples;
uniform float u_detail_radius;
uniform vec2 u_height_range; // the elevations of heights 0 and 1
uniform vec2 u_last_texel;
uniform vec3 u_strata; // the elevations of a block's bottom and top, and metres to a layer
uniform vec2 u_camera; // in samples of level 0: to where all is haze, and the altitude; else 0
uniform vec2 u_ray;    // times (y, 1): about how far a pixel's ray points up

uniform vec3 u_sight, u_sight_right, u_sight_down; // at the band's corner, and more for each pixel
uniform float u_eye;                               // metres, exaggerated

layout(location = 0) out vec4 pixel;

const vec3 BACKDROP = vec3(0.17, 0.18, 0.22);
const vec3 HAZE = vec3(0.8, 0.86, 0.92);
const vec3 ZENITH = vec3(0.33, 0.53, 0.82);
const vec3 SOIL = vec3(0.52, 0.4, 0.29);
const vec3 CUT_WATER = vec3(0.17, 0.3, 0.55);

// In perspective, ground that is nearer than its neighbour by a jump counts as this much higher,
// and heights are measured against this share of the distance.
const float NEARNESS = 0.3;
const float SPAN_OF_DISTANCE = 0.06;

ivec2 texel;
vec4 seen;
Levels here;
float own_height, per_metre;
float nearness, nearness_per_row;

vec4 record_at(ivec2 pixels) {
    return texelFetch(u_seen, clamp(texel + pixels, ivec2(0), ivec2(u_last_texel)));
}

float nearness_of(vec4 record) {
    return inversesqrt(dot(record.xy, record.xy) + u_camera.y * u_camera.y + 1e-6);
}

float height_seen(ivec2 pixels) {
    vec4 there = record_at(pixels);
    float height = own_height + (there.z - seen.z) * per_metre;
#ifdef PERSPECTIVE
    // A plane's nearness is linear on the screen, so only a departure from that is a silhouette.
    float expected = nearness + nearness_per_row * float(pixels.y), found = nearness_of(there);
    float jump = (found - expected) / max(found, nearness);
    // Ink fades with the farther side of a silhouette, whichever side it lands on.
    jump = max(jump, jump * max(1.0 - 1.0 / (found * u_camera.x), 0.0));
    height = clamp(height, own_height - 0.02, own_height + 0.02) + NEARNESS * jump;
#endif
    return there.w == 0.0 ? height : own_height;
}

float elevation(vec2 samples) {
    return max(sample_levels(u_elevations, here, samples).r, u_floor);
}

float sample_metres() {
    return u_spacing * here.spacing;
}

vec4 packed_cover() {
    return sample_levels(u_cover, here, vec2(0.0));
}

vec2 daylight() {
    return sample_levels(u_daylight, here, vec2(0.0)).rg;
}

vec3 sight() {
    return normalize(u_sight + gl_FragCoord.x * u_sight_right + gl_FragCoord.y * u_sight_down);
}

vec3 surface_place() {
    return u_camera.x > 0.0 ? vec3(seen.xy * u_spacing, seen.z * u_exaggeration - u_eye) : vec3(0.0);
}

float pixel_samples() {
    return u_pixel_samples;
}

vec3 as_style(vec3 srgb) {
    vec3 toned = mix(srgb, vec3(dot(srgb, vec3(0.3, 0.55, 0.15))), u_grey);
    return mix(toned, to_linear(toned), u_linear_light);
}

#ifdef PERSPECTIVE
vec3 surroundings() {
    float up = max(u_ray.x * gl_FragCoord.y + u_ray.y, 0.0);
    return mix(HAZE, ZENITH, 1.0 - exp(-3.5 * up));
}

// How much of the ground shows through the haze.
float look() {
    nearness = nearness_of(seen);
    float below = nearness_of(record_at(ivec2(0, 1))) - nearness;
    float above = nearness - nearness_of(record_at(ivec2(0, -1)));
    nearness_per_row = abs(below) < abs(above) ? below : above;
    per_metre = max(per_metre, nearness / (SPAN_OF_DISTANCE * u_spacing));
    float away = min(length(seen.xy) / u_camera.x, 1.0);
    return exp(-1.2 * away) * (1.0 - away * away * away);
}
#else
vec3 surroundings() {
    float layer = abs(fract((0.8 * seen.z + 0.2 * seen.x) / u_strata.z) - 0.5);
    float shade = 0.7 + 0.3 * (seen.z - u_strata.x) / (u_strata.y - u_strata.x);
    bool in_water = seen.z > seen.x && seen.x < u_sea_level;
    vec3 side = (in_water ? CUT_WATER : SOIL * (0.94 + 0.24 * layer)) * shade * seen.w;
    return seen.w > 0.0 ? side : BACKDROP;
}

float look() {
    return 1.0;
}
#endif

void main() {
    texel = ivec2(gl_FragCoord.xy);
    seen = texelFetch(u_seen, texel);
    here = levels_at(seen.xy, u_detail_radius);
    per_metre = 1.0 / (u_height_range.y - u_height_range.x);
    own_height = (max(elevation(vec2(0.0)), u_sea_level) - u_height_range.x) * per_metre;
#if defined(PERSPECTIVE) && defined(HAS_AIR)
    float away = seen.w == 0.0 ? min(length(seen.xy) / u_camera.x, 1.0) : 1.0;
    pixel = vec4(through_air(away, u_camera.x * u_spacing, u_eye), 1.0);
#else
    float clear = look();
    vec3 around = as_style(surroundings());
    pixel = vec4(seen.w == 0.0 ? mix(around, clamp(style_colour(), 0.0, 1.0), clear) : around, 1.0);
#endif
}
