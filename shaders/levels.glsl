// Nested windows of ground for the 3D views, each at twice the spacing of the last, side by side in
// one texture. All have the same size, and the origin at the same texel.

layout(binding = 1) uniform sampler2DRect u_elevations;
uniform vec2 u_level_size;
uniform vec2 u_level_origin;
uniform float u_last_level;
uniform float u_spacing;   // of level 0
uniform float u_sea_level; // the ground is drawn no lower

// `place` is in samples of level 0 from the origin.
vec2 level_texel(vec2 place, float level) {
    const float ACROSS = 4.0;
    float row = floor(level / ACROSS);
    vec2 inside = clamp(place * exp2(-level) + u_level_origin, vec2(0.5), u_level_size - 0.5);
    return inside + u_level_size * vec2(level - row * ACROSS, row);
}

// Blends the two levels around `detail`, so that no ring shows where one gives way to the next.
vec4 sample_levels(sampler2DRect levels, vec2 place, float detail) {
    float level = floor(detail);
    vec4 fine = texture(levels, level_texel(place, level));
    vec4 coarse = texture(levels, level_texel(place, min(level + 1.0, u_last_level)));
    return fine + (coarse - fine) * (detail - level);
}
