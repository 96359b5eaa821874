/* The headers that are parsed. */
#include "http/headers.h"
#include <arpa/inet.h>

#include "fuzz.h"
#include "http/address.h"

static void check_range(const char *header, int64_t size) {
    struct byte_range range = range_parse(header, size);
    if (range.kind == RANGE_WHOLE)
        assert(range.first == 0 && range.end == size);
    if (range.kind == RANGE_PART)
        assert(0 <= range.first && range.first < range.end && range.end <= size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const int64_t sizes[] = {0, 1, 100, INT64_MAX};
    char *header = text_of(data, size);
    for (size_t i = 0; i < COUNT(sizes); i++)
        check_range(header, sizes[i]);
    assert(!host_is_plain(header) || !strpbrk(header, "/@?#\\\"<> \r\n"));
    assert(target_origin_length(header) <= strlen(header));
    assert(!etag_listed(header, "\"a\"", true) || etag_listed(header, "\"a\"", false));
    const struct sockaddr_in proxy = {AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    address_client((const struct sockaddr *)&proxy, header);
    free(header);
    return 0;
}
