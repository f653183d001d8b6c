// --check: finds races on LDS, and reads of LDS that the block has not written.
#pragma once
#include "sim/isa/addressing.h"

typedef struct Shadow Shadow;

// free() frees it.
Shadow *shadow_create(U32 lds_bytes);
void shadow_reset(Shadow *shadow);
void shadow_barrier(Shadow *shadow);

// Call it before the access. For a write, `data` is the first register that is stored, shifted right by `shift`.
void check_shared_access(Wave *wave, const Places *places, unsigned bytes, AccessKind kind, const U32 *data,
                         unsigned shift);
