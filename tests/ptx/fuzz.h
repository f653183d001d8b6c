// The fuzz target. Its statement has the outputs %0 to %2 of 32, 64 and 16 bits, and the inputs %3 to %10: the same
// three sizes, a float, a double, a constant, an "n" that is no constant, and 128 bits.
#pragma once
#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
// How many texts gave no error.
extern unsigned long fuzz_accepted;
