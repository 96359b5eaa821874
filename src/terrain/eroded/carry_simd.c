#include "terrain/eroded/carry.h"

#include <assert.h>

#include "terrain/eroded/sheet.h"

static void carry(struct sheet *sheet, const int32_t *restrict ways, const float *restrict areas,
                  float *restrict carried) {
    struct span span = next_pass(sheet);
    ptrdiff_t width = sheet->width;
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        float most = areas[i], there;
#define CARRY(way, offset, nearness)                                                               \
    there = areas[i + (offset)] * (float)(ways[i + (offset)] == ((way) ^ 4));                      \
    most = MAX(most, there);
        EACH_WAY(CARRY)
        carried[i] = most;
    }
}

/* Adds one more step upstream to each sample's count. */
static void count(struct sheet *sheet, const int32_t *restrict ways, const float *restrict own,
                  const float *restrict counts, float *restrict counted) {
    struct span span = next_pass(sheet);
    ptrdiff_t width = sheet->width;
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        float sum = own[i];
#define ADD(way, offset, nearness)                                                                 \
    sum += ways[i + (offset)] == ((way) ^ 4) ? counts[i + (offset)] : 0;
        EACH_WAY(ADD)
        counted[i] = sum;
    }
}

/* A river's own way is not always the steepest: that cuts its corners, and where two meet it may be
 * into the smaller for a step or two. People trace the steepest. So the flow is carried along that,
 * and a sample with only a short way upstream has just what drains to it. Nothing can be counted
 * across a lake. */
const float *SIMD_DEFINE(carry_flow)(const struct ground_reading *ground, const float *flow) {
    struct scratch *scratch = ground->scratch;
    struct sheet sheet = {ground->window.width, (ptrdiff_t)window_samples(&ground->window)};
    float *carried[2], *counted[2], *restrict own = SCRATCH_ARRAY(scratch, float, sheet.count);
    for (int n = 0; n < 2; n++) {
        carried[n] = SCRATCH_ARRAY(scratch, float, sheet.count);
        counted[n] = SCRATCH_ARRAY(scratch, float, sheet.count);
    }
    for (ptrdiff_t i = 0; i < sheet.count; i++) {
        carried[0][i] = MAX(ground->surface[i], 0.0F);
        counted[1][i] = own[i] = ground->lakes[i] == ground->surface[i] ? INFINITY : 1;
    }
    const int32_t *ways = steepest_ways(&sheet, carried[0], scratch);
    for (int pass = 0; pass < COUNTING_PASSES; pass++)
        count(&sheet, ways, own, counted[(pass + 1) % 2], counted[pass % 2]);
    float cell = (float)(ground->cell * ground->cell / SQUARE_KILOMETRE);
    float sample = (float)(ground->window.spacing * ground->window.spacing / SQUARE_KILOMETRE);
    for (ptrdiff_t i = 0; i < sheet.count; i++) {
        float samples = MAX(counted[0][i], counted[1][i]);
        bool is_finite = samples < INFINITY, is_whole = counted[0][i] == counted[1][i];
        float least = sample * (is_finite ? samples : 1);
        carried[0][i] = MAX(flow[i] * cell, least);
        own[i] = ground->surface[i] <= 0 ? 0 : (is_finite & is_whole) ? least : INFINITY;
    }
    for (int pass = 0; pass < CARRY_PASSES; pass++)
        carry(&sheet, ways, carried[pass % 2], carried[(pass + 1) % 2]);
    assert(sheet.spoilt <= CARRY_HALO);
    for (ptrdiff_t i = 0; i < sheet.count; i++)
        own[i] = own[i] < INFINITY ? own[i] : carried[CARRY_PASSES % 2][i];
    return own;
}
