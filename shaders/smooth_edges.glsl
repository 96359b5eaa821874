// Antialiases a band by blurring each pixel along the edge that it lies on, after Timothy Lottes's
// FXAA. In software that costs a fraction of drawing more samples.

layout(binding = 4) uniform sampler2DRect u_band;
uniform vec2 u_band_place; // the band's row at our first, and its width

layout(location = 0) out vec4 pixel;

const float LONGEST_BLUR = 3.5; // pixels to either side

vec3 colour_at(vec2 offset) {
    vec2 place = gl_FragCoord.xy + vec2(0.0, u_band_place.x) + offset;
    // The texture may be wider than the band.
    return texture(u_band, vec2(min(place.x, u_band_place.y - 0.5), place.y)).rgb;
}

float brightness(vec3 colour) {
    return dot(colour, vec3(0.3, 0.55, 0.15));
}

void main() {
    vec4 corners = vec4(brightness(colour_at(vec2(-0.5, -0.5))), brightness(colour_at(vec2(0.5, -0.5))),
                        brightness(colour_at(vec2(-0.5, 0.5))), brightness(colour_at(vec2(0.5, 0.5))));
    vec2 along = vec2(dot(corners, vec4(1, 1, -1, -1)), dot(corners, vec4(-1, 1, -1, 1)));
    // One step of a staircase is as long as the edge is near to an axis.
    vec2 size = abs(along);
    float longer = max(size.x, size.y);
    along *= min(0.6 / (min(size.x, size.y) + 0.02), LONGEST_BLUR / (longer + 1e-6));
    along *= min(longer * 12.0, 1.0);
    pixel = vec4(0.25 * (colour_at(along) + colour_at(along / 3.0) + colour_at(-along / 3.0) + colour_at(-along)), 1.0);
}
