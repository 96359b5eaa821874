#include "http/metrics.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>

#include "routes/routes.h"

/* `label_count` if it is not there. */
static int find_label(const struct request_metrics *metrics, const char *label) {
    int index = 0;
    while (index < metrics->label_count && strcmp(metrics->labels[index], label) != 0)
        index++;
    return index;
}

static void add_label(struct request_metrics *metrics, const char *label) {
    assert(metrics->label_count < LABELS_MAX);
    if (find_label(metrics, label) == metrics->label_count)
        metrics->labels[metrics->label_count++] = label;
}

void metrics_init(struct request_metrics *metrics) {
    add_label(metrics, LABEL_OTHER);
    for (size_t i = 0; route_at(i).path; i++)
        add_label(metrics, route_at(i).label);
    add_label(metrics, LABEL_DOCUMENT);
    add_label(metrics, LABEL_STATUS);
}

void metrics_count(struct request_metrics *metrics, const char *label, unsigned status,
                   double seconds) {
    int index = find_label(metrics, label);
    assert(index < metrics->label_count && status < STATUS_LIMIT);
    metrics->requests[index][status]++;
    histogram_add(&metrics->durations[index], seconds);
}

static void introduce(FILE *out, const char *name, const char *type, const char *help) {
    fprintf(out, "# HELP terraind_%s %s\n# TYPE terraind_%s %s\n", name, help, name, type);
}

/* `key` and `value` are the series' one label. */
static void write_histogram(FILE *out, const char *name, const char *key, const char *value,
                            const struct histogram *histogram) {
    uint64_t count = 0;
    for (size_t i = 0; i <= HISTOGRAM_BOUNDS; i++) {
        char bound[16] = "+Inf";
        if (i < HISTOGRAM_BOUNDS)
            snprintf(bound, sizeof bound, "%g", histogram_bounds[i]);
        count += histogram->counts[i];
        fprintf(out, "terraind_%s_bucket{%s=\"%s\",le=\"%s\"} %" PRIu64 "\n", name, key, value,
                bound, count);
    }
    fprintf(out, "terraind_%s_sum{%s=\"%s\"} %.9f\n", name, key, value,
            (double)histogram->nanoseconds * 1e-9);
    fprintf(out, "terraind_%s_count{%s=\"%s\"} %" PRIu64 "\n", name, key, value, count);
}

static void write_requests(FILE *out, const struct request_metrics *metrics) {
    introduce(out, "requests_total", "counter", "Requests. Status 0 means that the client left.");
    for (int label = 0; label < metrics->label_count; label++)
        for (int status = 0; status < STATUS_LIMIT; status++)
            if (metrics->requests[label][status] > 0)
                fprintf(out, "terraind_requests_total{route=\"%s\",status=\"%d\"} %" PRIu64 "\n",
                        metrics->labels[label], status, (uint64_t)metrics->requests[label][status]);

    introduce(out, "request_duration_seconds", "histogram", "From request line to last byte.");
    for (int label = 0; label < metrics->label_count; label++)
        write_histogram(out, "request_duration_seconds", "route", metrics->labels[label],
                        &metrics->durations[label]);

    introduce(out, "results_total", "counter", "Results sent, by their X-Cache header.");
    for (int origin = 0; origin < ORIGIN_COUNT; origin++)
        fprintf(out, "terraind_results_total{cache=\"%s\"} %" PRIu64 "\n", origin_names[origin],
                (uint64_t)metrics->origins[origin]);
}

static void write_stages(FILE *out, const struct counters *counters) {
    const char *name = "stage_duration_seconds";
    introduce(out, name, "histogram",
              "A job's wait for a worker, each of its steps, and each stage of each part.");
    write_histogram(out, name, "stage", "queue", &counters->queue_wait);
    write_histogram(out, name, "stage", "step", &counters->short_steps);
    write_histogram(out, name, "stage", "long_step", &counters->long_steps);
    for (int stage = 0; stage < STAGE_COUNT; stage++)
        write_histogram(out, name, "stage", stage_names[stage], &counters->stages[stage]);
}

static void write_figures(FILE *out, const struct engine_stats *stats, size_t in_flight) {
    const struct counters *counters = stats->counters;
    const struct {
        const char *name, *type, *help;
        uint64_t value;
    } figures[] = {
        {"generated_total", "counter", "Results computed, not found in a cache.",
         counters->generated},
        {"samples_total", "counter", "Terrain samples computed.", counters->samples},
        {"merged_total", "counter", "Requests that joined an equal one.", counters->merged},
        {"abandoned_total", "counter", "Jobs dropped as all their clients had left.",
         counters->abandoned},
        {"memos_computed_total", "counter", "Memos computed.", stats->memos.computed},
        {"disk_errors_total", "counter", "Faults of the disk cache.", stats->disk.errors},
        {"requests_in_flight", "gauge", "Requests not yet answered in full.", in_flight},
        {"jobs", "gauge", "Jobs waiting or under way.", stats->jobs},
        {"work_bytes", "gauge", "Memory set aside for requests under way.", stats->work_bytes},
        {"cache_bytes", "gauge", "The size of the memory cache.", stats->cache.bytes},
        {"cache_entries", "gauge", "Results in the memory cache.", stats->cache.entries},
        {"memo_bytes", "gauge", "The size of the memo store.", stats->memos.bytes},
        {"disk_bytes", "gauge", "The part of the disk cache that is in use.", stats->disk.bytes},
    };
    for (size_t i = 0; i < COUNT(figures); i++) {
        introduce(out, figures[i].name, figures[i].type, figures[i].help);
        fprintf(out, "terraind_%s %" PRIu64 "\n", figures[i].name, figures[i].value);
    }
}

struct blob *metrics_write(const struct request_metrics *metrics, size_t in_flight,
                           struct engine *engine) {
    struct blob *text = NULL;
    FILE *out = blob_open(&text);
    if (!out)
        return NULL;
    struct engine_stats stats = engine_stats(engine);
    write_requests(out, metrics);
    write_stages(out, stats.counters);
    write_figures(out, &stats, in_flight);
    return blob_close(out, &text);
}
