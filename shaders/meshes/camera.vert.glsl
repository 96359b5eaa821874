// One ring of a fixed triangle tree around the camera, drawn again at twice the size for each
// instance and displaced by the height texture.

layout(location = 0) in vec2 corner; // to the right, and ahead

uniform float u_ring_samples; // samples of level 0 to a unit of the first instance
uniform float u_mesh_radius;  // for levels_at(), to suit the mesh's own spacing
uniform vec2 u_ahead;         // east and south
uniform vec2 u_pitch;         // its cosine and sine
uniform vec2 u_focal;
uniform float u_eye; // metres, exaggerated
uniform vec2 u_depth_range;
uniform vec2 u_band; // scale and offset of y

out vec3 surface;
out float ground_above;
flat out float side_light;

void main() {
    // Doubling is exact, so neighbouring rings agree on every vertex that they share.
    vec2 level_ground = corner * float(1 << gl_InstanceID) * u_ring_samples;
    vec2 place = level_ground.x * vec2(-u_ahead.y, u_ahead.x) + level_ground.y * u_ahead;
    ground_above = sample_levels(u_elevations, levels_at(place, u_mesh_radius), vec2(0.0)).r;
    surface = vec3(place, max(ground_above, u_sea_level));
    side_light = 0.0;

    float up = surface.z * u_exaggeration - u_eye;
    vec2 metres = level_ground * u_spacing;
    float forward = dot(vec2(metres.y, up), u_pitch);
    vec2 screen = vec2(metres.x, metres.y * u_pitch.y - up * u_pitch.x) * u_focal;

    // Logarithmic depth is as exact at the horizon as underfoot.
    float near = u_depth_range.x;
    float depth = log2(max(forward, near) / near) / log2(u_depth_range.y / near);
    gl_Position = vec4(screen.x, screen.y * u_band.x + u_band.y * forward,
                       (2.0 * depth - 1.0) * forward + min(forward - near, 0.0), forward);
}
