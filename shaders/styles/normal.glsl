// A normal map in OpenGL's convention: red is east, green is north and blue is up.

uniform float u_convention; // 1 for DirectX's, where green is south

vec3 style_colour() {
    vec2 rise = rise_across();
    return 0.5 + vec3(0.5, u_convention - 0.5, 0.5) * normal_of(rise / (2.0 * sample_metres()));
}
