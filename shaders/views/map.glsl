// The map view. Its textures have a texel for each pixel, and a margin all round.

layout(binding = 0) uniform sampler2DRect u_heights_seen;
layout(binding = 1) uniform sampler2DRect u_elevations;
uniform float u_margin;
uniform float u_lift_pixels;

layout(location = 0) out vec4 pixel;

ivec2 texel;
float rows_south; // of this pixel, where the ground seen here lies

float height_seen(ivec2 pixels) {
    return texelFetch(u_heights_seen, texel + pixels).r;
}

// The offset is rounded to 1/64 of a sample, so that adding it to any texel's position is exact and
// every tile filters alike.
vec2 ground_at(vec2 samples) {
    return vec2(texel) + 0.5 + round((samples + vec2(0.0, rows_south)) * 64.0) / 64.0;
}

float elevation(vec2 samples) {
    return texture(u_elevations, ground_at(samples)).r;
}

void main() {
    texel = ivec2(gl_FragCoord.xy + u_margin);
    rows_south = u_lift_pixels > 0.0 ? u_lift_pixels * height_seen(ivec2(0)) : 0.0;
    pixel = vec4(style_colour(), 1.0);
}
