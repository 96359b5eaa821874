// What every view tells every style about the ground at this pixel. A picture's fragment shader is
// this file, then the style's, then the view's.

// The height, from 0 to 1, of what is seen so many pixels right of and below this one.
float height_seen(ivec2 pixels);

// Metres above the sea, so many samples east and south of the ground seen at this pixel.
float elevation(vec2 samples);

// What each style defines.
vec3 style_colour();

// A line's width in whole pixels.
int line_pixels() {
    return max(1, int(u_scale + 0.5));
}
