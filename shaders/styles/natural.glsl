// The ground's own colours in daylight, and in perspective the air between it and the eye.
// Light is linear, and level ground under a high sun gets about 1.

uniform float u_shadows;
uniform float u_lit;

const vec3 SCATTERING = vec3(0.22, 0.5, 1.0); // blue light is turned aside most
const vec3 SKY_LIGHT = vec3(0.16, 0.22, 0.32);
const vec3 OVERHEAD = vec3(0.045, 0.18, 0.44);
const vec3 HORIZON = vec3(0.47, 0.6, 0.74);
const float AIR_DEPTH = 5000.0; // metres over which the haze thins by e

// 0 with the sun on the horizon, and nearly 1 by mid-morning.
float day() {
    return 1.0 - exp(-5.0 * u_light.z);
}

// The eye gets used to a low sun, as a camera does.
vec3 sunlight() {
    return exp(-0.17 * SCATTERING / (u_light.z + 0.04)) * (1.45 / (0.42 + 0.75 * u_light.z));
}

// What the air itself sends along a line of sight, if that is long enough.
vec3 glow(vec3 way) {
    float facing = dot(way, u_light), halo = 0.11 / (1.16 - facing);
    vec3 level = mix(HORIZON * vec3(0.85, 0.68, 0.66), HORIZON, day()) + 0.22 * halo * sunlight();
    vec3 high = OVERHEAD * (0.45 + 0.55 * day()) + 0.1 * halo * sunlight();
    return mix(high, level, exp(-4.5 * max(way.z, 0.0)));
}

float hashed(vec2 cell) {
    uvec2 bits = uvec2(ivec2(cell)) * uvec2(0x9e3779b1u, 0x85ebca77u);
    uint mixed = (bits.x ^ bits.y) * 0x7feb352du;
    return float(int((mixed ^ mixed >> 15) * 0x846ca68bu)) / 2147483648.0;
}

// From -1 to 1.
float ripple(vec2 place) {
    vec2 cell = floor(place), t = smoothstep(0.0, 1.0, place - cell);
    return mix(mix(hashed(cell), hashed(cell + vec2(1, 0)), t.x),
               mix(hashed(cell + vec2(0, 1)), hashed(cell + 1.0), t.x), t.y);
}

// Four octaves of it, from the finest.
vec4 ripples(vec2 place) {
    const mat2 COARSER = mat2(0.37, 0.26, -0.26, 0.37);
    vec2 second = COARSER * place, third = COARSER * second;
    return vec4(ripple(place), ripple(second), ripple(third), ripple(COARSER * third));
}

// Bright light levels off, so that sunlit snow keeps its shape.
vec3 exposed(vec3 light) {
    vec3 over = max(light - 0.55, 0.0);
    return light - over + 0.45 * over / (0.45 + over);
}

vec3 reflection(vec3 way, vec2 waves, float sun) {
    vec3 mirrored = reflect(way, normalize(vec3(0.05 * waves, 1.0)));
    float grazing = 1.0 + way.z, glint = max(dot(mirrored, u_light) - 0.95, 0.0) * 20.0;
    grazing *= grazing * grazing * grazing;
    return (0.015 + 0.6 * grazing) * (glow(mirrored) * 0.8 + 3.0 * sun * glint * glint * sunlight());
}

// From far above, slopes are steepened so that mountains keep some shape.
vec2 lit_slope() {
    vec2 rise = rise_across();
    return rise * (0.5 * max(u_slope_gain.x / 4.0, 1.0) / sample_metres());
}

// `fine` is noise of a few pixels, for what is smaller than the samples.
vec3 lit_ground(vec4 fine) {
    vec4 dress = packed_cover();
    float water = max(2.0 * dress.a - 1.0, 0.0), leaves = max(1.0 - 2.0 * dress.a, 0.0);
    vec2 slope = lit_slope();
    vec3 normal = normal_of((slope + (0.05 + 0.12 * length(slope)) * fine.yz) * (1.0 - water));
    vec2 open = mix(vec2(1.0), daylight(), vec2(u_shadows, 1.0));

    // Leaves let some light through, and sunlit ground throws some back into the shade.
    float facing = dot(normal, u_light);
    float direct = mix(max(facing, 0.0), max(0.75 * facing + 0.2, 0.0), leaves);
    vec3 light = sunlight() * (direct * open.x + 0.08 * u_light.z * (1.4 - normal.z));
    light += SKY_LIGHT * (0.6 + 0.4 * normal.z) * open.y * (0.65 + 0.35 * day());
    light *= 0.72 + 0.28 * open.y;

    vec3 colour = to_linear(dress.rgb);
    float rough = (0.12 + 0.6 * leaves) * (1.0 - water) * (1.0 - 0.8 * colour.b);
    vec3 seen = colour * light * (1.0 + rough * (fine.x + 0.5 * fine.y));
    return mix(colour, seen + water * reflection(sight(), fine.xy + fine.zw, open.x), u_lit);
}

vec3 style_colour() {
    vec3 colour = lit_ground(vec4(0.0));
    return mix(colour, exposed(colour), u_lit);
}

#define HAS_AIR

// On a cliff the grain lies level, as beds of rock do.
vec2 grain_place(vec3 place) {
    bool is_cliff = length(lit_slope()) > 1.1 && packed_cover().a > 0.45;
    vec2 bedded = vec2(dot(place.xy, vec2(0.17, 0.21)), place.z);
    vec2 strewn = place.xy + place.z * vec2(0.6, 0.9);
    return (is_cliff ? bedded : strewn) * exp2(-floor(log2(0.7 * sample_metres())));
}

// Thin cloud, which fades towards the horizon.
vec3 clouded(vec3 sky, vec3 way, vec4 noise) {
    float amount = smoothstep(0.0, 1.3, dot(noise, vec4(0.13, 0.24, 0.45, 0.75)));
    vec3 white = 0.33 * sunlight() + 0.75 * sky;
    return mix(sky, white, 0.85 * amount * smoothstep(0.01, 0.14, way.z));
}

// `away` runs from 0 at the eye to 1 at `far` metres, where all is sky. `eye` is metres above the sea.
vec3 through_air(float away, float far, float eye) {
    vec3 way = sight(), place = surface_place();
    vec4 noise = ripples(away < 1.0 ? grain_place(place) : way.xy * vec2(9.0, 14.0) / (abs(way.z) + 0.06));
    float ground = max(eye + place.z, 0.0), climb = (abs(eye - ground) + 1.0) / AIR_DEPTH;
    float thickness = exp(-min(eye, ground) / AIR_DEPTH) * (1.0 - exp(-climb)) / climb;
    vec3 clear = exp(-(0.35 + 1.5 * SCATTERING) * thickness * length(place) / far);
    clear = mix(vec3(1.0), clear, u_lit) * (1.0 - away * away * away);
    vec3 air = glow(way);
    vec3 sky = clouded(air, way, noise) + 20.0 * smoothstep(0.99988, 0.99996, dot(way, u_light)) * sunlight();
    vec3 colour = away < 1.0 ? mix(air, lit_ground(noise), clear) : sky;
    return mix(colour, exposed(colour), u_lit);
}
