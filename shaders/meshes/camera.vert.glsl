// One ring of a fixed triangle tree around the camera, drawn again at twice the size for each
// instance and displaced by the height texture.

layout(location = 0) in vec2 corner; // to the right, and ahead

uniform float u_ring_samples; // samples of level 0 to a unit of the first instance
uniform float u_mesh_radius;  // as u_detail_radius, for the mesh's coarser detail
uniform vec2 u_ahead;         // east and south
uniform vec2 u_pitch;         // its cosine and sine
uniform vec2 u_focal;
uniform float u_eye; // metres, exaggerated
uniform vec2 u_depth_range;
uniform vec2 u_band; // scale and offset of y

out vec2 place;
out float distance_metres;
flat out float side_light;
out vec2 side_elevations;

void main() {
    // Doubling is exact, so neighbouring rings agree on every vertex that they share.
    vec2 level_ground = corner * float(1 << gl_InstanceID) * u_ring_samples;
    place = level_ground.x * vec2(-u_ahead.y, u_ahead.x) + level_ground.y * u_ahead;
    float detail = clamp(log2(length(place) / u_mesh_radius + 1e-9) + 1.0, 0.0, u_last_level);
    float up = max(sample_levels(u_elevations, place, detail).r, u_sea_level) * u_exaggeration - u_eye;

    vec2 metres = level_ground * u_spacing;
    float forward = dot(vec2(metres.y, up), u_pitch);
    vec2 screen = vec2(metres.x, metres.y * u_pitch.y - up * u_pitch.x) * u_focal;
    distance_metres = length(vec3(metres, up));
    side_light = 0.0;
    side_elevations = vec2(0.0);

    // Logarithmic depth is as exact at the horizon as underfoot.
    float near = u_depth_range.x;
    float depth = log2(max(forward, near) / near) / log2(u_depth_range.y / near);
    gl_Position = vec4(screen.x, screen.y * u_band.x + u_band.y * forward,
                       (2.0 * depth - 1.0) * forward + min(forward - near, 0.0), forward);
}
