// Records what each pixel of a 3D view sees, for the style to colour afterwards.
//
//   ground:          its place in samples of level 0, its elevation, and 0
//   a block's side:  the elevation of the ground above, 0, its own elevation, and its light
//   sky:             w below 0

in vec3 surface;
in float ground_above;
flat in float side_light;

layout(location = 0) out vec4 seen;

void main() {
    seen = vec4(side_light > 0.0 ? vec2(ground_above, 0.0) : surface.xy, surface.z, side_light);
}
