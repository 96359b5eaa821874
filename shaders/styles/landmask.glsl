// Flat land and water. Land with water on any of its four sides is darker.

const vec3 WATER = vec3(58, 110, 165) / 255.0;
const vec3 LAND = vec3(126, 176, 98) / 255.0;
const vec3 SHORE = vec3(72, 116, 60) / 255.0;

vec3 style_colour() {
    vec2 reach = vec2(line_pixels(), 0.0);
    float lowest = min(min(elevation(reach.xy), elevation(-reach.xy)),
                       min(elevation(reach.yx), elevation(-reach.yx)));
    float inland = cover().river / pixel_samples();
    bool is_wet = elevation(vec2(0.0)) <= 0.0 || inland < 0.0;
    return is_wet ? WATER : lowest <= 0.0 || inland < min(reach.x, 2.0 / pixel_samples()) ? SHORE : LAND;
}
