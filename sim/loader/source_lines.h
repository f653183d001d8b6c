// Names for places in a code object, for people to read.
#pragma once
#include "sim/loader/code_object.h"
#include <stdio.h>

// The caller frees it.
char *demangle(const char *symbol);
// Prints a line for the function at `address` and for each that it was inlined into. True if they have source lines.
bool print_source_lines(FILE *out, const CodeObject *code, U64 address);
