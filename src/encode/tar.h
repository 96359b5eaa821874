/* A tar archive, on libarchive. archive.h has the rules. */
#pragma once

#include "encode/archive.h"

archive_selector tar_create;
