/* Counts catchments afresh, for `layer=flow`. AREA will not do for that: it is counted when a
 * stream is a few cells long, and its divides move at every finer level.
 *
 * A stream that is short enough to see whole gets its true count. A longer one keeps what it had
 * when it last was, by which time its divides had all but stopped moving.
 */
#include "terrain/eroded/steps/step.h"

enum { LONGEST = 18 }; /* steps from a divide */

struct stream {
    int32_t next; /* -1 at its end */
    int32_t cells;
    uint8_t inflows, length;
};

static void link_stream(const struct level *level, ptrdiff_t at, struct stream *streams) {
    ptrdiff_t next = level_beside(level, at, level_ways(level)[at]);
    if (next != at && level_ways(level)[next] != WAY_NONE) {
        streams[at].next = (int32_t)next;
        streams[next].inflows++;
    }
}

/* The spoilt rings are left out, since their ways could close a stream into a ring. */
static struct stream *link_streams(const struct refinement *work) {
    const struct level *level = &work->level;
    struct stream *streams = SCRATCH_ARRAY(work->scratch, struct stream, work->sheet.count);
    int edge = work->sheet.spoilt;
    /* What runs into a lake's still water is not seen to leave it. */
    for (ptrdiff_t i = 0; i < work->sheet.count; i++)
        streams[i] = (struct stream){-1, 1, 0, level->arrays[LAKE][i] > 0 ? 0 : LONGEST + 1};
    for (ptrdiff_t y = edge; y < level->cells.height - edge; y++)
        for (ptrdiff_t x = edge; x < level->cells.width - edge; x++)
            link_stream(level, y * level->cells.width + x, streams);
    return streams;
}

/* Lists the cells from the divides downstream, and returns how many. */
static size_t count_downstream(struct stream *streams, int32_t count, int32_t *order) {
    size_t done = 0;
    for (int32_t head = 0; head < count; head++) {
        for (int32_t at = head; at >= 0 && at <= head && streams[at].inflows == 0;
             at = streams[at].next) {
            order[done++] = at;
            if (streams[at].next < 0)
                break;
            struct stream *next = &streams[streams[at].next];
            next->inflows--;
            next->cells += streams[at].cells;
            next->length = (uint8_t)MAX(next->length, MIN(streams[at].length + 1, LONGEST + 1));
        }
    }
    return done;
}

/* A true count is held down to the next cell's, so that flow never shrinks. That is the second
 * LONGEST of the halo. */
STEP(tally, .halo = 2 * (LONGEST + 1), .reads = BIT(WAY) | BIT(LAKE) | BIT(TALLY),
     .writes = BIT(TALLY)) {
    float *tally = work->level.arrays[TALLY];
    struct stream *streams = link_streams(work);
    int32_t *order = SCRATCH_ARRAY(work->scratch, int32_t, work->sheet.count);
    for (size_t i = count_downstream(streams, (int32_t)work->sheet.count, order); i-- > 0;) {
        const struct stream *stream = &streams[order[i]];
        float *own = &tally[order[i]], most = stream->next < 0 ? INFINITY : tally[stream->next];
        if (level_ways(&work->level)[order[i]] == WAY_NONE)
            *own = 0;
        else if (stream->length > LONGEST)
            *own = MAX(*own, LONGEST);
        else
            *own = MIN((float)stream->cells, most);
    }
    work->sheet.spoilt += 2 * (LONGEST + 1);
}
