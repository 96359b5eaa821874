#include "terrain/eroded/shores.h"

/* How many of a cell's sides touch a body, and how many stretches of it those make around it. */
struct contact {
    int sides, stretches;
};

static struct contact contact_with(float body, const float *at, ptrdiff_t width) {
    bool wet[WAY_NONE];
    for (int way = 0; way < WAY_NONE; way++)
        wet[way] = at[way_y[way] * width + way_x[way]] == body;
    struct contact contact = {0};
    for (int way = 0; way < WAY_NONE; way += 2) {
        contact.sides += wet[way];
        contact.stretches += wet[way] && !(wet[way + 1] && wet[(way + 2) % WAY_NONE]);
    }
    return contact;
}

static bool may_become(float wish, const float *at, ptrdiff_t width) {
    struct contact contact = contact_with(wish != 0 ? wish : *at, at, width);
    return contact.sides > 0 && (wish != 0 || contact.stretches <= 1);
}

/* Few cells wish to change, so most runs are passed over whole. */
static size_t find_wishers(ptrdiff_t count, const float *wishes, const float *bodies,
                           int32_t *cells) {
    enum { RUN = 32 };
    size_t found = 0;
    for (ptrdiff_t first = 0; first < count; first += RUN) {
        ptrdiff_t run = MIN(RUN, count - first);
        if (memcmp(wishes + first, bodies + first, sizeof(float) * (size_t)run) != 0)
            for (ptrdiff_t i = first; i < first + run; i++)
                if (wishes[i] != bodies[i])
                    cells[found++] = (int32_t)i;
    }
    return found;
}

/* No two cells of one pass are neighbours, so their order does not matter. */
void shores_move(struct sheet *sheet, const float *wishes, float *bodies, struct scratch *scratch) {
    int32_t *cells = SCRATCH_ARRAY(scratch, int32_t, sheet->count), width = (int32_t)sheet->width;
    size_t count = find_wishers(sheet->count, wishes, bodies, cells);
    for (int pass = 0; pass < SHORES_HALO; pass++) {
        sheet->spoilt++;
        for (const int32_t *cell = cells; cell < cells + count; cell++)
            if (*cell % 2 == pass % 2 && *cell / width % 2 == pass / 2 &&
                sheet_holds(sheet, *cell) && may_become(wishes[*cell], &bodies[*cell], width))
                bodies[*cell] = wishes[*cell];
    }
}
