// --stats: sums what each kernel executes, and writes it as JSON.
#pragma once
#include "sim/machine/launch.h"

void statistics_add(const Launch *launch, const Counters *counters);
void statistics_write(void);

// Waves on each SIMD, as far as registers, LDS and the size of the block allow.
unsigned occupancy(const Launch *launch);
