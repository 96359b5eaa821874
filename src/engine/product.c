#include "engine/product.h"

#include <stdlib.h>

#include "base/json.h"
#include "engine/products/products.h"

void *product_allocate(size_t size, struct error *error) {
    struct product *product = calloc(1, size);
    if (!product) {
        error_no_memory(error);
        return NULL;
    }
    product->size = product->end = SIZE_UNKNOWN;
    product->results = 1;
    return product;
}

void product_destroy(struct product *product) {
    if (!product)
        return;
    if (product->release)
        product->release(product);
    blob_release(product->document);
    free(product);
}

/* Takes over the document. If it is NULL and no error is set, memory ran out. */
static struct product *from_document(json_t *document, struct error *error) {
    /* 16 digits show 0.1 as people write it, and still hold the Earth's extent. */
    struct blob *text = json_write(document, JSON_COMPACT | JSON_REAL_PRECISION(16));
    struct product *product = text ? product_allocate(sizeof *product, error) : NULL;
    if (!product) {
        blob_release(text);
        if (error->kind == ERROR_NONE)
            error_no_memory(error);
        return NULL;
    }
    product->document = text;
    product->media_type = "application/json";
    product->size = (int64_t)text->size;
    struct key_draft key;
    key_begin(&key, "document");
    key_add_bytes(&key, text->bytes, text->size);
    product->key = key_finish(&key);
    return product;
}

struct product *product_prepare(const struct policy *policy, const struct question *question,
                                struct error *error) {
    const struct route *route = question->route;
    error->kind = ERROR_NONE;
    switch (route->kind) {
    case ROUTE_POINT:
        return points_prepare(policy, question->args, error);
    case ROUTE_BATCH:
        return batch_prepare(policy, route, question->args, error);
    case ROUTE_TILE_JSON:
        return from_document(tile_json(policy, question, error), error);
    case ROUTE_STYLE_JSON:
        return from_document(style_json(policy, question, error), error);
    case ROUTE_CATALOG:
    case ROUTE_OPENAPI:
        if (!args_expect_none(question->args, "this route takes no parameters at all", error))
            return NULL;
        return from_document(
            route->kind == ROUTE_CATALOG ? catalog(policy) : openapi(question->base_url), error);
    default:
        return single_prepare(policy, route, question->args, error);
    }
}

bool product_draws(const struct product *product) {
    for (size_t i = 0; i < product->request_count; i++)
        if (request_is_picture(&product->requests[i]))
            return true;
    return false;
}
