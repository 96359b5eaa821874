// Amit Patel's outline shader: light = 0.1 + z - fwidth(z) * outline.

uniform float u_outline;

// Makes outline=1 ink a silhouette fully and a slope faintly.
const float INK = 4.0;

vec3 style_colour() {
    // fwidth() is spelt out because the built-in one depends on which pixels share a 2×2 block, and
    // so on where the tile starts.
    int width = line_pixels();
    float z = height_seen(ivec2(0));
    float change = abs(height_seen(ivec2(width, 0)) - z) + abs(height_seen(ivec2(0, width)) - z);
    return vec3(0.1 + z - change * (u_scale / float(width)) * INK * u_outline);
}
