/* A style decides the colour of the ground, in any view. Adding one is a shader, a file that
 * defines this table, and a line in style.c.
 *
 * Its shader defines style_colour() from the functions that shaders/ground.glsl declares, and gets
 * each of its parameters as a float uniform. Tables are constant.
 */
#pragma once

#include "params/settings.h"

/* What a style's shader reads. */
enum need {
    NEED_HEIGHT = 1 << 0, /* the height, from 0 to 1, of what is seen at each pixel */
    NEED_ELEVATION = 1 << 1,
    NEED_COVER = 1 << 2,
    NEED_CLIMATE = 1 << 3, /* without this, the cover has only the rivers and lakes */
    /* The natural colours instead of the cover, the daylight, and elevations with what stands on
     * them. A 3D view draws it with a finer mesh. */
    NEED_DRESS = 1 << 4,
};

/* What style_colour() returns. */
enum colour_space {
    COLOUR_GREY,
    COLOUR_RGB,          /* stored as it is */
    COLOUR_LINEAR_LIGHT, /* stored as sRGB */
};

/* Where light comes from, in degrees. */
struct light {
    double bearing, altitude;
};

struct style {
    const char *name;
    const char *description;
    int revision; /* goes up with any change to a released style's look */
    struct param_table params;
    const char *shader;

    unsigned needs;
    enum colour_space colour;
    double reach;    /* how many pixels, at scale 1, the shader looks to either side */
    double lift;     /* the default for the map view */
    bool level_sea;  /* shows the water's surface, not the sea floor */
    bool steepens;   /* its light suits the zoom already */
    bool shows_beds; /* of rivers and lakes, and not their surface */
    double cost;     /* estimated nanoseconds for a pixel, in software */

    /* NULL for a style with no light, which cannot have NEED_DRESS. */
    struct light (*light)(const struct settings *settings);

    /* Whether heights run over the world's whole range at every zoom. NULL for never. */
    bool (*world_contrast)(const struct settings *settings);
};

/* For a style whose first two parameters are its light's angle and altitude. */
static inline struct light style_given_light(const struct settings *settings) {
    return (struct light){settings_number(settings, 0), settings_number(settings, 1)};
}

#define LIGHT_ALTITUDE_PARAM(fallback, least)                                                      \
    "light_altitude", PARAM_NUMBER, fallback, least, 90,                                           \
        .description = "The light's degrees above the horizon."

#define LIGHT_ANGLE_PARAM(fallback)                                                                \
    "light_angle", PARAM_NUMBER, fallback, -360, 360,                                              \
        .description = "The bearing that the light comes from."

/* NULL past the last. */
const struct style *style_at(size_t index);
