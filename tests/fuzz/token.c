/* What a token holds once it is unpacked, since no fuzzer would get past zlib's checksum. */
#include <sodium/utils.h>
#include <zlib.h>

#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uLongf packed_size = compressBound(size);
    size_t room = sodium_base64_encoded_len(packed_size, sodium_base64_VARIANT_URLSAFE_NO_PADDING);
    unsigned char *packed = malloc(packed_size);
    char *token = malloc(1 + room);
    if (!packed || !token || compress(packed, &packed_size, data, size) != Z_OK)
        abort();
    token[0] = '1';
    sodium_bin2base64(token + 1, room, packed, packed_size,
                      sodium_base64_VARIANT_URLSAFE_NO_PADDING);
    struct args args = {0};
    struct error error = {0};
    if (args_add_text(&args, "world", token, &error))
        prepare_everywhere(&args);
    args_clear(&args);
    free(token);
    free(packed);
    return 0;
}
