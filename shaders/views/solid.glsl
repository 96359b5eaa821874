// Colours a 3D view from the record of what each pixel sees: ground, the side of a block, or sky.

layout(binding = 0) uniform sampler2DRect u_heights_seen;
layout(binding = 2) uniform sampler2DRect u_cover;
layout(binding = 3) uniform sampler2DRect u_seen;
uniform float u_linear_light; // 1 if the style's colours are
uniform float u_grey;         // 1 if the style's are
uniform float u_floor;        // the sea level, for a style that would shade the sea floor
uniform float u_pixel_samples;
uniform vec2 u_last_texel;
uniform vec3 u_strata; // the elevations of the block's bottom and top, and metres to a layer
uniform float u_far;   // samples of level 0 to where all is haze; 0 for no sky or haze
uniform vec2 u_ray;    // times (y, 1): about how far a pixel's ray points up

layout(location = 0) out vec4 pixel;

const vec3 BACKDROP = vec3(0.3, 0.3, 0.35);
const vec3 HAZE = vec3(0.8, 0.86, 0.92);
const vec3 ZENITH = vec3(0.33, 0.53, 0.82);
const vec3 SOIL = vec3(0.46, 0.35, 0.25);
const vec3 CUT_WATER = vec3(0.15, 0.25, 0.48);

ivec2 texel;
vec4 seen; // as meshes/surface.frag.glsl writes it, with z below -1 for sky
float stored_height;

float height_seen(ivec2 pixels) {
    float there = texelFetch(u_heights_seen, clamp(texel + pixels, ivec2(0), ivec2(u_last_texel))).r;
    return there < -1e3 ? seen.w : seen.w + (there - stored_height);
}

float elevation(vec2 samples) {
    return max(sample_levels(u_elevations, seen.xy + samples * exp2(seen.z), seen.z).r, u_floor);
}

float sample_metres() {
    return u_spacing * exp2(seen.z);
}

vec4 packed_cover() {
    return sample_levels(u_cover, seen.xy, seen.z);
}

float pixel_samples() {
    return u_pixel_samples;
}

vec3 as_style(vec3 srgb) {
    vec3 toned = mix(srgb, vec3(dot(srgb, vec3(0.3, 0.55, 0.15))), u_grey);
    return mix(toned, to_linear(toned), u_linear_light);
}

vec3 side_colour(float ground, float here, float light) {
    float layers = (0.7 * here + 0.3 * ground) / u_strata.z;
    float shade = 0.7 + 0.3 * (here - u_strata.x) / (u_strata.y - u_strata.x);
    bool in_water = here > ground && ground < u_sea_level;
    return (in_water ? CUT_WATER : SOIL * (1.0 + 0.07 * sin(6.283 * layers))) * shade * light;
}

vec3 sky_colour() {
    float up = max(u_ray.x * gl_FragCoord.y + u_ray.y, 0.0);
    return u_far > 0.0 ? mix(HAZE, ZENITH, 1.0 - exp(-3.5 * up)) : BACKDROP;
}

void main() {
    texel = ivec2(gl_FragCoord.xy);
    vec4 record = texelFetch(u_seen, texel);
    stored_height = texelFetch(u_heights_seen, texel).r;
    seen = vec4(record.xy, max(record.z, 0.0), record.w);

    vec3 around = as_style(record.z == -1.0 ? side_colour(record.x, record.y, record.w) : sky_colour());
    float away = u_far > 0.0 ? min(length(seen.xy) / u_far, 1.0) : 0.0;
    float clear = exp(-1.2 * away) * (1.0 - away * away * away);
    pixel = vec4(record.z < 0.0 ? around : mix(around, clamp(style_colour(), 0.0, 1.0), clear), 1.0);
}
