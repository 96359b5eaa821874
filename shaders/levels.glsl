// The ground of the 3D views, as nested windows side by side in one texture. Each is at twice the
// spacing of the last, and all have the same size and the origin at the same texel. Without
// PERSPECTIVE there is only one.

layout(binding = 1) uniform sampler2DRect u_elevations;
uniform vec2 u_level_size;
uniform vec2 u_level_origin;
uniform vec2 u_level_shifts[28]; // of each one's origin, within a texel
uniform float u_last_level;
uniform float u_spacing;   // of level 0
uniform float u_sea_level; // the ground is drawn no lower

// A place in the two levels that it is blended from, so that no ring shows between them.
struct Levels {
    vec2 fine, coarse; // texels
    float blend;
    float spacing; // what the blend amounts to, in samples of level 0
};

// `place` is in samples of the level, from the origin.
vec2 level_texel(vec2 place, float level) {
    const float ACROSS = 4.0;
    float row = floor(level / ACROSS);
    return place + u_level_origin + u_level_shifts[int(level)] + u_level_size * vec2(level - row * ACROSS, row);
}

#ifdef PERSPECTIVE
// `place` is in samples of level 0, and each level has given way to the next `radius` samples out.
Levels levels_at(vec2 place, float radius) {
    const float MARGIN = 3.0; // for offsets of a sample or so
    float reach = max(2.0 * length(place) / radius, 1.0);
    float level = min(floor(log2(reach)), u_last_level - 1.0), shrink = exp2(-level);
    float blend = clamp(reach * shrink - 1.0, 0.0, 1.0);
    vec2 first = MARGIN - u_level_origin, last = u_level_size - MARGIN - u_level_origin;
    return Levels(level_texel(clamp(place * shrink, first, last), level),
                  level_texel(clamp(place * shrink * 0.5, first, last), level + 1.0), blend, (1.0 + blend) / shrink);
}

vec4 sample_levels(sampler2DRect levels, Levels at, vec2 samples) {
    vec2 offset = samples * (1.0 + at.blend);
    vec4 fine = texture(levels, at.fine + offset);
    return fine + (texture(levels, at.coarse + 0.5 * offset) - fine) * at.blend;
}
#else
Levels levels_at(vec2 place, float radius) {
    return Levels(level_texel(place, 0.0), vec2(0.0), 0.0, 1.0);
}

vec4 sample_levels(sampler2DRect levels, Levels at, vec2 samples) {
    return texture(levels, at.fine + samples);
}
#endif
