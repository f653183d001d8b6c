// The file of --stats.
#pragma once
#include "sim/llvm/json.h"

void add_to_statistics_file(const char *symbol, const Figure *figures, size_t count);
