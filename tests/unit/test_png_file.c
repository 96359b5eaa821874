/* A strip's bytes depend on its pixels alone, and not on the memory that it is made in. */
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/util.h"
#include "encode/png_file.h"
#include "unit.h"

enum { CHUNK_START = 8, CHUNK_FRAME = 12, MOST_PIXELS = 300 * 300 };

static unsigned char pixels[3 * MOST_PIXELS];

/* A row that filters to a pattern over and over, with new random bytes for its letters each time.
 */
static void paint(const char *pattern) {
    uint64_t random = 1;
    for (size_t i = 0, length = strlen(pattern); i < sizeof pixels; i++) {
        if (i % length == 0)
            random = random * 6364136223846793005U + 1442695040888963407U;
        unsigned char step = (unsigned char)(random >> (56 - 8 * (pattern[i % length] - 'a')));
        pixels[i] = (unsigned char)(step + (i < 3 ? 0 : pixels[i - 3]));
    }
}

/* `place` chooses the address, and what the memory held before. */
static struct blob *strip_at(struct scratch *scratch, int width, int rows, size_t place) {
    struct layout layout = {width, rows, {3, 8}, 1};
    struct strip strip = {pixels, 0, rows};
    struct blob *out = NULL;
    scratch_rewind(scratch, 0);
    scratch_take(scratch, place * 65600);
    size_t mark = scratch->used;
    memset(scratch_take(scratch, MIB), (int)place, MIB);
    scratch_rewind(scratch, mark);
    assert_true(png_file_strip(&layout, &strip, scratch, &out));
    return out;
}

static void assert_same_anywhere(int width, int rows, size_t places) {
    struct scratch scratch;
    assert_true(scratch_init(&scratch));
    struct blob *first = strip_at(&scratch, width, rows, 0);
    for (size_t place = 1; place < places; place++) {
        struct blob *again = strip_at(&scratch, width, rows, place);
        assert_int_equal(again->size, first->size);
        assert_memory_equal(again->bytes, first->bytes, first->size);
        blob_release(again);
    }
    blob_release(first);
    scratch_clear(&scratch);
}

/* A repeat that starts inside a run is found only by luck, which shows up any stray hash. */
TEST(a_strip_is_the_same_at_any_address) {
    paint("aaaaaaaaaaaabcaabcaa");
    assert_same_anywhere(20000, 1, 300);
    for (int width = 1; width < 12; width++)
        assert_same_anywhere(width, 1, 8);
}

static void assert_inflates(struct scratch *scratch, int width, int rows) {
    static unsigned char filtered[sizeof pixels + MOST_PIXELS];
    struct blob *chunk = strip_at(scratch, width, rows, 0);
    z_stream stream = {.next_in = chunk->bytes + CHUNK_START,
                       .avail_in = (uInt)(chunk->size - CHUNK_FRAME),
                       .next_out = filtered,
                       .avail_out = sizeof filtered};
    assert_int_equal(inflateInit(&stream), Z_OK);
    assert_int_equal(inflate(&stream, Z_NO_FLUSH), Z_OK);
    assert_int_equal(stream.total_out, (3 * width + 1) * rows);
    for (int i = 0; rows == 1 && i < 3 * width; i++)
        assert_int_equal(filtered[1 + i], (unsigned char)(pixels[i] - (i < 3 ? 0 : pixels[i - 3])));
    inflateEnd(&stream);
    blob_release(chunk);
}

/* ISA-L takes about the first 64 KiB through a buffer of its own. */
TEST(strips_of_any_size_inflate) {
    struct scratch scratch;
    assert_true(scratch_init(&scratch));
    const char *const patterns[] = {"a", "aaaaaaaaaaaabcaabcaa", "abcabcabcabc"};
    for (size_t i = 0; i < COUNT(patterns); i++) {
        paint(patterns[i]);
        for (int width = 1; width < 40; width++) {
            assert_inflates(&scratch, width, 1);
            assert_inflates(&scratch, 21820 + 4 * width, 1);
        }
        assert_inflates(&scratch, 300, 300);
    }
    scratch_clear(&scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_strip_is_the_same_at_any_address),
        cmocka_unit_test(strips_of_any_size_inflate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
