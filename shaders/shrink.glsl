// Filters a band that was drawn larger down to the picture's size, which smooths its edges.

layout(binding = 4) uniform sampler2DRect u_large;
// Large pixels to one of ours, across and down; the large row of our first; and the large width.
uniform vec4 u_shrink;

layout(location = 0) out vec4 pixel;

void main() {
    vec2 centre = gl_FragCoord.xy * u_shrink.xy + vec2(0.0, u_shrink.z);
    centre.x = min(centre.x, u_shrink.w - 1.0); // the texture may be wider than the band
    vec2 reach = vec2(0.33, 0.11) * u_shrink.y;
    vec2 turned = vec2(-reach.y, reach.x);
    pixel = 0.25 * (texture(u_large, centre + reach) + texture(u_large, centre - reach) +
                    texture(u_large, centre + turned) + texture(u_large, centre - turned));
}
