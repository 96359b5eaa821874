// Lambert's law on Berthold Horn's slope, scaled from 1 to 255 as GDAL does.

vec3 style_colour() {
    float north_west = elevation(vec2(-1, -1)), south_east = elevation(vec2(1, 1));
    float north_east = elevation(vec2(1, -1)), south_west = elevation(vec2(-1, 1));
    vec2 diagonals = (south_east - north_west) + vec2(1, -1) * (north_east - south_west);
    vec2 sides = rise_across();
    vec3 normal = normal_of((diagonals + 2.0 * sides) / (8.0 * sample_metres()));
    float light = max(dot(normal, u_light), 0.0);
    return vec3((1.0 + 254.0 * light) / 255.0);
}
