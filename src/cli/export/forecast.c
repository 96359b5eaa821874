#include "cli/export/forecast.h"

#include <stdio.h>
#include <sys/statvfs.h>

#include "base/log.h"
#include "base/text.h"

struct unit {
    const char *name;
    double size, from;
};

static const struct unit bytes[] = {{"bytes", 1, 0},  {"kB", 1e3, 1e3},   {"MB", 1e6, 1e6},
                                    {"GB", 1e9, 1e9}, {"TB", 1e12, 1e12}, {NULL}};
static const struct unit times[] = {{"seconds", 1, 0},
                                    {"minutes", 60, 90},
                                    {"hours", 3600, 3 * 3600},
                                    {"days", 86400, 3 * 86400},
                                    {NULL}};

static struct quoted amount(double value, const struct unit *unit) {
    while (unit[1].name && value >= unit[1].from)
        unit++;
    struct quoted text;
    value /= unit->size;
    snprintf(text.text, sizeof text.text, "%.*f %s", value < 10, value, unit->name);
    return text;
}

/* It is plain that tiles will not fit if half of the estimate would not, or if they would not even
 * were each as small as the smallest. Tiles that are made again take the room that they had. */
static bool check_room(const struct destination *destination, const struct sample *sample,
                       struct error *error) {
    const struct order *order = destination->order;
    const char *name = destination->store->names[SLOT_OUTPUT].text;
    struct statvfs disk;
    if ((statvfs(name, &disk) != 0 && statvfs(name_of_parent(name).text, &disk) != 0) ||
        disk.f_blocks == 0)
        return true;
    size_t added = tileset_lacking(&order->tiling.tileset, destination->held);
    double room = (double)disk.f_bavail * (double)disk.f_frsize;
    /* A sealed store is written from its draft, though equal tiles may then take no room. */
    double likely = (double)added * sample->mean_size * (order->kind->is_sealed ? 2 : 1);
    if ((double)added * MAX(sample->mean_size / 2, sample->least_size) > room)
        return error_invalid(error, "zoom",
                             "about %s will not fit in the %s that is free; give fewer zooms or a "
                             "smaller --area",
                             amount(likely, bytes).text, amount(room, bytes).text);
    if (!order->kind->extension && disk.f_files > 0 && added > disk.f_favail)
        return error_invalid(error, "zoom",
                             "%zu files will not fit where only %.0f more can be made; give fewer "
                             "zooms, or export to MBTiles",
                             added, (double)disk.f_favail);
    if (likely > room)
        log_line("that may not fit in the %s that is free", amount(room, bytes).text);
    return true;
}

static bool check_work(const struct order *order, double seconds, struct error *error) {
    return seconds <= order->policy.max_work ||
           error_invalid(error, "zoom",
                         "this would take about %.3g s of CPU time, and --max-work allows %g; give "
                         "fewer zooms or a smaller --area",
                         seconds, order->policy.max_work);
}

bool forecast(const struct destination *destination, const struct sample *sample, size_t count,
              struct error *error) {
    const struct order *order = destination->order;
    double seconds = (double)count * sample->seconds;
    size_t there = tileset_count(&order->tiling.tileset) - count;
    char already[64] = "";
    if (there > 0)
        snprintf(already, sizeof already, " (%zu there already)", there);
    log_line("%zu tile%s to make%s: about %s and %s", count, count == 1 ? "" : "s", already,
             amount((double)count * sample->mean_size, bytes).text,
             amount(MAX(seconds, 0.1), times).text);
    if (check_room(destination, sample, error) &&
        check_work(order, seconds * sample->workers, error))
        return true;
    if (order->dry_run)
        log_line("it would be refused: %s", error->detail);
    return order->dry_run;
}
