// --check: finds races on LDS, and reads of LDS that the block has not written.
#pragma once
#include "sim/isa/addressing.h"

typedef struct Shadow Shadow;

// free() frees it.
Shadow *shadow_create(U32 lds_bytes);
void shadow_reset(Shadow *shadow);
void shadow_barrier(Shadow *shadow);

// Call each before its access.
void check_shared_load(const Wave *wave, const Places *places, unsigned bytes);
// `data` is the first register that is stored, which is shifted right by `shift`.
void check_shared_store(const Wave *wave, const Places *places, unsigned bytes, const U32 *data, unsigned shift);
// Atomics on global memory count too, since they can order waves.
void check_shared_atomic(const Wave *wave, const Places *places, unsigned bytes, bool uses_old_value);
