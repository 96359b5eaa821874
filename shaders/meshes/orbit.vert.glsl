// A fixed grid, displaced by the height texture. Its outermost ring hangs down as the block's sides.

uniform float u_grid_side;  // vertices, with the hanging ring
uniform vec2 u_block_samples; // from first to last
uniform float u_block_bottom;
uniform vec4 u_clip_x, u_clip_y, u_clip_z; // each times (samples east, samples south, metres, 1)
uniform vec2 u_band;                       // scale and offset of y
uniform vec2 u_side_lights;                // of the east or west side in view, and the other

out vec3 surface;
out float ground_above;
flat out float side_light;

void main() {
    int side = int(u_grid_side);
    ivec2 vertex = ivec2(gl_VertexID % side, gl_VertexID / side);
    ivec2 inner = clamp(vertex, 1, side - 2);
    bvec2 hangs = notEqual(vertex, inner);

    vec2 place = vec2(inner - 1) / float(side - 3) * u_block_samples;
    float ground = texture(u_elevations, level_texel(place, 0.0)).r;
    vec4 position = vec4(place, any(hangs) ? u_block_bottom : max(ground, u_sea_level), 1.0);
    surface = position.xyz;
    ground_above = ground;
    side_light = hangs.x ? u_side_lights.x : hangs.y ? u_side_lights.y : 0.0;
    gl_Position = vec4(dot(u_clip_x, position), dot(u_clip_y, position) * u_band.x + u_band.y,
                       dot(u_clip_z, position), 1.0);
}
