#include "routes/document.h"

#include "base/json.h"

const struct plan *document_plan(json_t *document, struct error *error) {
    static const struct plan_type type = {sizeof(struct plan)};
    /* 16 digits show 0.1 as people write it, and still hold the Earth's extent. */
    struct blob *text = json_write(document, JSON_COMPACT | JSON_REAL_PRECISION(16));
    struct plan *plan = text ? plan_create(&type, error) : NULL;
    if (!plan) {
        blob_release(text);
        error_no_memory(error);
        return NULL;
    }
    plan->document = text;
    plan->media_type = "application/json";
    plan->size = (int64_t)text->size;
    struct key_draft key;
    key_begin(&key, "document");
    key_add_bytes(&key, text->bytes, text->size);
    plan->key = key_finish(&key);
    return plan_finish(plan, true);
}
