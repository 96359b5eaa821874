/* JSON in and out, on jansson. Its only state is a count for each thread. */
#pragma once

#include <jansson.h>

#include "base/blob.h"
#include "base/error.h"

/* jansson does not always report a failed allocation: it may blame the syntax, or drop a character
 * or a member and go on. So the failures are counted, and whatever a thread made while its count
 * grew is not to be trusted. Start counting before any other thread exists. */
void json_count_failures(void);
size_t json_failures(void);

/* Parses a document that must be an object. Returns a new reference, or NULL. */
json_t *json_read_object(const char *text, size_t size, struct error *error);

/* A JSON number that is written without a fraction if it has none. */
json_t *json_from_number(double number);

/* Sets a member, taking over `value`. If that fails it frees *object and sets it to NULL, so a run
 * of calls needs one check at the end. */
void json_put(json_t **object, const char *name, json_t *value);

/* The same for the end of an array. */
void json_push(json_t **array, json_t *value);

/* Writes a document and frees it. Returns NULL if it is NULL or memory runs out. */
struct blob *json_write(json_t *document, size_t flags);
