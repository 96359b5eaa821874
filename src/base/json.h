/* JSON in and out, on jansson. Its only state is each thread's guard. */
#pragma once

#include <jansson.h>

#include "base/blob.h"
#include "base/error.h"

/* Call it before any other thread exists. */
void json_init(void);

/* jansson does not always report a failed allocation: it may blame the syntax, or drop a character
 * or a member and go on. So a thread reads input under guard, and trusts nothing that it made there
 * unless json_guard_end() is true. Guards do not nest. */
void json_guard_begin(void);
bool json_guard_end(void);

/* Parses a document that must be an object. Returns a new reference, or NULL. */
json_t *json_read_object(const char *text, size_t size, struct error *error);

/* A JSON number that is written without a fraction if it has none. */
json_t *json_from_number(double number);

/* Sets a member, taking over `value`. If that fails it frees *object and sets it to NULL, so a run
 * of calls needs one check at the end. */
void json_put(json_t **object, const char *name, json_t *value);

/* The same for every member of another object, which it takes over. */
void json_merge(json_t **object, json_t *other);

/* The same for the end of an array. */
void json_push(json_t **array, json_t *value);

/* Writes a document and frees it. Returns NULL if it is NULL or memory runs out. */
struct blob *json_write(json_t *document, size_t flags);
