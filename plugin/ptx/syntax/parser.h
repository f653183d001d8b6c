// Parses a piece of PTX. The parser knows no instruction, and nothing of LLVM.
#pragma once
#include "plugin/ptx/syntax/tree.h"

Program ptx_parse(Arena *arena, const char *text);
