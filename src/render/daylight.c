#include "render/daylight.h"

#include "base/spline.h"

/* The sky is hidden by the ground in at least so many coarser fields. */
enum { LEAST_FIELDS = 2 };

struct sunward daylight_sunward(const struct scene *scene) {
    const struct picture *picture = scene->picture;
    struct light light = picture->style->light(&picture->style_settings);
    double east = sin(light.bearing * DEGREE), south = -cos(light.bearing * DEGREE);
    double longer = MAX(fabs(east), fabs(south));
    return (struct sunward){east / longer, south / longer,
                            tan(light.altitude * DEGREE) / longer / MAX(scene->exaggeration, 1e-6)};
}

struct window daylight_window(const struct scene *scene, const struct window *window) {
    struct sunward step = daylight_sunward(scene);
    int east = (int)ceil(fabs(step.east) * DAYLIGHT_STEPS),
        south = (int)ceil(fabs(step.south) * DAYLIGHT_STEPS);
    return window_part(window, step.east < 0 ? -east : 0, step.south < 0 ? -south : 0,
                       window->width + east, window->height + south);
}

/* They end where no ground could be high enough to cast a shadow so far. */
int daylight_need(struct scene *scene, const struct window *window) {
    double rise = daylight_sunward(scene).rise, spacing = window->spacing;
    int count = 0;
    for (; count < DAYLIGHT_FIELDS && DAYLIGHT_RATIO * spacing <= scene->ground.extent / TILE_SIZE;
         count++) {
        if (count >= LEAST_FIELDS &&
            DAYLIGHT_STEPS * spacing * rise > scene->ground.max_elevation / 3)
            break;
        spacing *= DAYLIGHT_RATIO;
        struct grid grid = {SPLINE_SMOOTH, spacing, .centred = true};
        struct window under = cells_window(spline_support(&grid, window), spacing, true);
        scene_need(scene, daylight_window(scene, &under));
    }
    return count;
}
