// Clang's header map, which finds a file by the very text of an #include, as NVRTC does.
#pragma once
#include "toolchains/adapters/words.h"

// Gives the map's file. Of two equal names the first counts.
const char *write_header_map(Words names, Words paths);
