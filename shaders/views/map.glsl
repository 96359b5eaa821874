// The map view. Its textures have a texel for each pixel, and a margin all round.

layout(binding = 0) uniform sampler2DRect u_heights_seen;
layout(binding = 1) uniform sampler2DRect u_elevations;
layout(binding = 2) uniform sampler2DRect u_cover;
layout(binding = 6) uniform sampler2DRect u_daylight;
uniform float u_margin;
uniform vec2 u_apron; // more texels of ground, to the west and north
uniform float u_lift_pixels;
uniform float u_spacing;

layout(location = 0) out vec4 pixel;

vec2 centre; // of this pixel's texel
vec2 ground; // the texel position of the ground seen here

// In software an unfiltered look-up is faster than texelFetch(), which checks its bounds.
float height_seen(ivec2 pixels) {
    return texture(u_heights_seen, centre + vec2(pixels)).r;
}

// The ground seen always lies on a column of texels, so linear filtering needs only two of them, and
// neighbouring calls share those. In software that is half the work of the sampler's own.
float elevation(vec2 samples) {
    ivec2 north = ivec2(ground - 0.5) + ivec2(samples);
    float metres = texelFetch(u_elevations, north).r;
    return metres + fract(ground.y - 0.5) * (texelFetch(u_elevations, north + ivec2(0, 1)).r - metres);
}

float sample_metres() {
    return u_spacing;
}

vec4 packed_cover() {
    return texture(u_cover, ground);
}

vec2 daylight() {
    return texture(u_daylight, ground).rg;
}

vec3 sight() {
    return vec3(0.0, 0.0, -1.0);
}

vec3 surface_place() {
    return vec3(0.0);
}

float pixel_samples() {
    return 1.0;
}

void main() {
    centre = gl_FragCoord.xy + u_margin;
    // Rounded to 1/64, so that adding it to any texel's position is exact and every tile filters
    // alike.
    float south = u_lift_pixels > 0.0 ? round(64.0 * u_lift_pixels * height_seen(ivec2(0))) : 0.0;
    ground = centre + u_apron + vec2(0.0, south / 64.0);
    pixel = vec4(style_colour(), 1.0);
}
