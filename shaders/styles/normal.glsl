// A normal map in OpenGL's convention: red is east, green is north and blue is up.

uniform float u_convention; // 1 for DirectX's, where green is south

vec3 style_colour() {
    vec2 rise = vec2(elevation(vec2(1, 0)) - elevation(vec2(-1, 0)),
                     elevation(vec2(0, 1)) - elevation(vec2(0, -1)));
    return 0.5 + vec3(0.5, u_convention - 0.5, 0.5) * normal_of(rise / (2.0 * sample_metres()));
}
