// What every view tells every style about the ground at this pixel. A picture's fragment shader is
// this file, then the style's, then the view's.

uniform vec2 u_range;       // the world's lowest and highest elevation
uniform vec2 u_slope_gain; // as struct slope_gain in src/render/heights.h
uniform vec3 u_light; // towards the style's light, as east, south and up

// The height, from 0 to 1, of what is seen so many pixels right of and below this one. It jumps at
// silhouettes.
float height_seen(ivec2 pixels);

// Metres above the sea, so many whole samples east and south of the ground seen at this pixel.
float elevation(vec2 samples);

// Metres from one of those samples to the next.
float sample_metres();

// The view's texel of moisture, cold, river and grain, each from 0 to 1. For a style that needs the
// ground's dress, it is the colour and the finish instead.
vec4 packed_cover();

// How much of the sun and of the sky reaches the ground, from 0 to 1.
vec2 daylight();

// The way that this pixel looks, as east, south and up.
vec3 sight();

// In perspective, the ground's metres from the eye. Otherwise 0.
vec3 surface_place();

// Samples to a pixel, roughly.
float pixel_samples();

// What each style defines. One with its own haze and sky also defines HAS_AIR and through_air(), as
// natural.glsl does.
vec3 style_colour();

struct Cover {
    float moisture;
    float cold;
    float river; // samples to the edge of the water, below 0 in it
    float grain; // noise from -1 to 1 that is fixed to the ground
};

Cover cover() {
    const float RIVER_DISTANCE_REACH = 2.5;
    vec4 texel = packed_cover();
    return Cover(texel.r, texel.g, (2.0 * texel.b - 1.0) * RIVER_DISTANCE_REACH, 2.0 * texel.a - 1.0);
}

// A line's width in whole pixels.
int line_pixels() {
    return max(1, int(u_scale + 0.5));
}

// Metres that the ground rises over two samples, to the east and to the south.
vec2 rise_across() {
    return vec2(elevation(vec2(1, 0)) - elevation(vec2(-1, 0)),
                elevation(vec2(0, 1)) - elevation(vec2(0, -1)));
}

// The upward normal, as east, south and up, of ground that rises so much for each metre.
vec3 normal_of(vec2 slope) {
    return normalize(vec3(-slope * u_exaggeration, 1.0));
}

vec3 to_linear(vec3 srgb) {
    return srgb * (srgb * (srgb * 0.305306011 + 0.682171111) + 0.012522878);
}
