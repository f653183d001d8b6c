// Decodes what an instruction says to the memory model.
#pragma once
#include "sim/isa/syntax.h"

CachePolicy decode_cache_policy(const Syntax *syntax);
// Sets NOT_AWAITED for each counter that the instruction does not wait on.
void decode_wait_counts(const Syntax *syntax, U8 counts[COUNTER_COUNT]);
