// Records what each pixel of a 3D view sees, for the style to colour afterwards.

uniform vec2 u_height_range; // the elevations of heights 0 and 1
uniform float u_detail_radius; // samples from the origin to where level 0 has faded out
uniform float u_nearness;      // how much nearer ground counts as higher, for ink

in vec2 place;
in float distance_metres;
flat in float side_light; // above 0 on the side of a block
in vec2 side_elevations;  // there: of the ground above, and of this pixel

layout(location = 0) out vec4 seen;
layout(location = 1) out float height;

void main() {
    float detail = clamp(log2(length(place) / u_detail_radius + 1e-9) + 1.0, 0.0, u_last_level);
    float metres = max(sample_levels(u_elevations, place, detail).r, u_sea_level);
    float own = (metres - u_height_range.x) / (u_height_range.y - u_height_range.x);
    seen = side_light > 0.0 ? vec4(side_elevations, -1.0, side_light) : vec4(place, detail, own);
    height = own - u_nearness * log2(distance_metres);
}
