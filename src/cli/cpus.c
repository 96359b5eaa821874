#include "cli/cpus.h"

#include <math.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/util.h"

/* cgroup v2 gives "QUOTA PERIOD", with "max" for no quota. */
static double quota(void) {
    char line[64] = "", *rest;
    FILE *file = fopen("/sys/fs/cgroup/cpu.max", "re");
    bool read = file && fgets(line, sizeof line, file);
    if (file)
        fclose(file);
    double allowed = strtod(line, &rest), period = strtod(rest, NULL);
    return read && allowed > 0 && period > 0 ? ceil(allowed / period) : INFINITY;
}

int usable_cpus(void) {
    cpu_set_t cpus;
    int count = sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? CPU_COUNT(&cpus) : 1;
    return (int)fmin(count, quota());
}
