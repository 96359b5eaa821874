/* What a kit says of itself, to programs and to people. Stateless. Each returns NULL for lack of
 * memory. */
#pragma once

#include "request/engines.h"

struct kit_facts {
    const struct game_engine *engine;
    struct engine_ground ground;
    json_t *files; /* borrowed: what each holds, by name */
    int revision;
};

struct blob *kit_import_json(const struct kit_facts *facts);
struct blob *kit_readme(const struct kit_facts *facts);
