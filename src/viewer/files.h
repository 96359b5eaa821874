/* The viewer's files and MapLibre's, which tools/embed-viewer puts in the binary. Constant. */
#pragma once

#include <stddef.h>

struct viewer_file {
    const char *name;
    const char *etag; /* a hash of the bytes, in quotation marks */
    const char *bytes;
    size_t size;
};

/* Ends with a NULL name. */
extern const struct viewer_file viewer_files[];
