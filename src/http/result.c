#include "http/result.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"
#include "http/reply.h"

#define STREAM_BLOCK (256 * KIB)

/* Ending with an error leaves the body short of its length, or without its last chunk, so that no
 * client takes a broken stream for a whole file. */
static ssize_t read_stream(void *context, uint64_t position, char *buffer, size_t room) {
    (void)position;
    struct exchange *exchange = context;
    struct slice *sending = &exchange->sending;
    if (sending->size == 0) {
        blob_release(sending->blob);
        *sending = (struct slice){0};
        switch (delivery_poll(exchange->delivery, sending)) {
        case DELIVERY_WAITING:
            return 0;
        case DELIVERY_ENDED:
            return MHD_CONTENT_READER_END_OF_STREAM;
        case DELIVERY_FAILED:
            log_line("cut short %s: %s", quote(exchange->target).text,
                     delivery_error(exchange->delivery)->detail);
            exchange_break_off(exchange);
            return MHD_CONTENT_READER_END_WITH_ERROR;
        case DELIVERY_READY:
            break;
        }
    }
    size_t size = MIN(room, sending->size);
    memcpy(buffer, slice_bytes(*sending), size);
    sending->offset += size;
    sending->size -= size;
    peer_allow(exchange->peer, size);
    return (ssize_t)size;
}

/* `has_body` is false for HEAD and 304, which state the length of a body that is never read. */
static struct MHD_Response *stream_response(struct exchange *exchange, int64_t size,
                                            bool has_body) {
    struct MHD_Response *response =
        MHD_create_response_from_callback(size == SIZE_UNKNOWN ? MHD_SIZE_UNKNOWN : (uint64_t)size,
                                          has_body ? STREAM_BLOCK : 1, read_stream, exchange, NULL);
    /* The library would send a last chunk even so. This makes it close the connection instead. */
    if (response && !has_body && size == SIZE_UNKNOWN)
        MHD_set_response_options(response, MHD_RF_HTTP_1_0_COMPATIBLE_STRICT, MHD_RO_END);
    return response;
}

static void add_validators(struct MHD_Response **response, const struct exchange *exchange) {
    response_add(response, MHD_HTTP_HEADER_ETAG, exchange->etag);
    response_add(response, MHD_HTTP_HEADER_CACHE_CONTROL,
                 exchange->plan->document ? "no-cache" : "public, max-age=86400");
}

static void add_facts(struct MHD_Response **response, const struct facts *facts) {
    const struct window *window = &facts->window;
    response_add(response, "X-Terrain-X", numeral(window_x(window, 0)).text);
    response_add(response, "X-Terrain-Y", numeral(window_y(window, 0)).text);
    response_add(response, "X-Terrain-Width", numeral(window->width).text);
    response_add(response, "X-Terrain-Height", numeral(window->height).text);
    response_add(response, "X-Terrain-Spacing", numeral(window->spacing).text);
    char least[BANDS_MAX * sizeof(struct numeral)] = "", most[sizeof least] = "";
    for (int band = 0; band < facts->bands; band++) {
        text_append(least, sizeof least, "%s%s", band ? ", " : "",
                    numeral(facts->ranges[band].min).text);
        text_append(most, sizeof most, "%s%s", band ? ", " : "",
                    numeral(facts->ranges[band].max).text);
    }
    response_add(response, "X-Terrain-Min", least);
    response_add(response, "X-Terrain-Max", most);
}

static void append_timing(char *out, size_t size, const char *name, double seconds) {
    long microseconds = (long)(seconds * 1e6);
    text_append(out, size, "%s%s;dur=%ld.%03ld", *out ? ", " : "", name, microseconds / 1000,
                microseconds % 1000);
}

static void add_origin(struct MHD_Response **response, const struct exchange *exchange,
                       const struct heading *heading) {
    char timing[160] = "";
    for (int stage = 0; stage < STAGE_COUNT; stage++)
        if (heading->seconds[stage] > 0)
            append_timing(timing, sizeof timing, stage_names[stage], heading->seconds[stage]);
    append_timing(timing, sizeof timing, "total", clock_seconds() - exchange->started);
    response_add(response, "Server-Timing", timing);
    response_add(response, "Timing-Allow-Origin", "*");
    response_add(response, "X-Cache", origin_names[heading->origin]);
}

static struct MHD_Response *body_response(struct exchange *exchange,
                                          const struct heading *heading) {
    const struct byte_range *range = &exchange->range;
    int64_t size = range->kind == RANGE_PART ? range->end - range->first : heading->size;
    if (!heading->whole)
        return stream_response(exchange, size, !exchange_method_is(exchange, MHD_HTTP_METHOD_HEAD));
    struct slice bytes;
    delivery_poll(exchange->delivery, &bytes);
    peer_allow(exchange->peer, (size_t)size);
    exchange->peer->holding = bytes.size;
    return response_of(
        (struct slice){bytes.blob, bytes.offset + (size_t)range->first, (size_t)size});
}

enum MHD_Result result_send(struct exchange *exchange) {
    const struct heading *heading = delivery_heading(exchange->delivery);
    struct MHD_Response *response = body_response(exchange, heading);
    response_add(&response, MHD_HTTP_HEADER_CONTENT_TYPE, exchange->plan->media_type);
    add_validators(&response, exchange);
    if (!exchange->plan->document) {
        add_origin(&response, exchange, heading);
        exchange->site->metrics.origins[heading->origin]++;
    }
    if (heading->facts.bands > 0)
        add_facts(&response, &heading->facts);
    if (*exchange->plan->warning)
        response_add(&response, "X-Terrain-Warning", exchange->plan->warning);
    if (exchange->plan->has_parts)
        response_add(&response, MHD_HTTP_HEADER_ACCEPT_RANGES, "bytes");
    if (exchange->range.kind != RANGE_PART)
        return reply(exchange, MHD_HTTP_OK, response);

    char range[80];
    snprintf(range, sizeof range, "bytes %" PRId64 "-%" PRId64 "/%" PRId64, exchange->range.first,
             exchange->range.end - 1, heading->size);
    response_add(&response, MHD_HTTP_HEADER_CONTENT_RANGE, range);
    return reply(exchange, MHD_HTTP_PARTIAL_CONTENT, response);
}

enum MHD_Result result_not_modified(struct exchange *exchange, int64_t size) {
    struct MHD_Response *response = stream_response(exchange, size, false);
    add_validators(&response, exchange);
    return reply(exchange, MHD_HTTP_NOT_MODIFIED, response);
}

enum MHD_Result result_bad_range(struct exchange *exchange) {
    int64_t size = exchange->plan->size;
    struct error error;
    char range[40];
    error_invalid(&error, NULL, "the Range lies past the end of the %" PRId64 " bytes", size);
    snprintf(range, sizeof range, "bytes */%" PRId64, size);
    struct MHD_Response *response = problem_response(MHD_HTTP_RANGE_NOT_SATISFIABLE, &error);
    response_add(&response, MHD_HTTP_HEADER_CONTENT_RANGE, range);
    return reply(exchange, MHD_HTTP_RANGE_NOT_SATISFIABLE, response);
}
