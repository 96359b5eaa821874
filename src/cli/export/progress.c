#include "cli/export/progress.h"

#include <stdio.h>
#include <unistd.h>

#include "base/clock.h"

#define CLEAR_LINE "\r\033[K"

struct progress progress_start(size_t done, size_t total) {
    return (struct progress){.total = total,
                             .done = done,
                             .done_before = done,
                             .started = clock_seconds(),
                             .visible = isatty(STDERR_FILENO)};
}

void progress_step(struct progress *progress) {
    double now = clock_seconds();
    progress->done++;
    if (!progress->visible || now - progress->last_shown < 0.2)
        return;
    progress->last_shown = now;
    double share = (double)progress->done / (double)progress->total;
    double each = (now - progress->started) / (double)(progress->done - progress->done_before);
    long left = (long)(each * (double)(progress->total - progress->done));
    fprintf(stderr, CLEAR_LINE "%zu of %zu tiles (%d%%), %ld:%02ld:%02ld left", progress->done,
            progress->total, (int)(100 * share), left / 3600, left / 60 % 60, left % 60);
}

void progress_end(const struct progress *progress) {
    if (progress->visible)
        fputs(CLEAR_LINE, stderr);
}
