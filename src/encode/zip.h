/* A zip archive, which is Zip64 where it must be. archive.h has the rules.
 *
 * A file's checksum comes after its bytes, and readers of a stream, such as Java's, allow that only
 * for a deflated file. So each is a run of deflate's stored blocks, which costs no more than a
 * copy. libarchive cannot write those: it either stores a file or compresses it in earnest.
 */
#pragma once

#include "encode/archive.h"

archiver_maker zip_create;
