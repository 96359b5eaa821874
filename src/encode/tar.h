/* A tar archive, on libarchive. archive.h has the rules. */
#pragma once

#include "encode/archive.h"

archiver_maker tar_create;
