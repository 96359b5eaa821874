#include "http/pages.h"

#include "base/json.h"
#include "base/simd.h"
#include "http/reply.h"
#include "http/viewer.h"

static enum MHD_Result send_status(struct exchange *exchange, struct blob *text,
                                   const char *media_type) {
    exchange->label = LABEL_STATUS;
    struct MHD_Response *response = response_of(slice_of(text));
    response_add(&response, MHD_HTTP_HEADER_CONTENT_TYPE, media_type);
    response_add(&response, MHD_HTTP_HEADER_CACHE_CONTROL, "no-store");
    return reply(exchange, MHD_HTTP_OK, response);
}

static enum MHD_Result send_health(struct exchange *exchange) {
    const struct device *device = exchange->site->config.device;
    if (device_is_lost()) {
        struct error error;
        error_set(&error, ERROR_BUSY, "the graphics device gives no context any more");
        return reply_problem(exchange, &error);
    }
    json_t *health = json_pack("{ss ss sb ss}", "status", "ok", "renderer", device_name(device),
                               "gpu", device_is_gpu(device), "simd", simd_name(simd_level()));
    if (!device_is_gpu(device) && device_passed_over(device))
        json_put(&health, "no_gpu", json_string(device_passed_over(device)));
    return send_status(exchange, json_write(health, JSON_COMPACT), "application/json");
}

static enum MHD_Result send_metrics(struct exchange *exchange) {
    struct site *site = exchange->site;
    return send_status(exchange, metrics_write(&site->metrics, site->in_flight, site->engine),
                       "text/plain; version=0.0.4; charset=utf-8");
}

page_sender *page_for(const struct exchange *exchange) {
    if (exchange_is_for(exchange, "/healthz"))
        return send_health;
    if (exchange_is_for(exchange, "/metrics"))
        return send_metrics;
    return viewer_has(exchange) ? viewer_send : NULL;
}
