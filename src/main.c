/* terraind: endless terrain over HTTP. docs/architecture.md is the map of this source. */
#include <malloc.h>
#include <signal.h>

#include "base/json.h"
#include "base/key.h"
#include "cli/command.h"

int main(int count, char **words) {
    /* A closed socket or a file size limit is an error to report, not a reason to die. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    /* Strips come and go by the thousand. Mapping each afresh would cost more than filling it. */
    mallopt(M_MMAP_THRESHOLD, 4 * MIB);
    mallopt(M_TRIM_THRESHOLD, 16 * MIB);
    json_init();
    key_init();
    return command_main(count, words);
}
