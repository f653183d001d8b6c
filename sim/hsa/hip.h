// The program's HIP.
#pragma once
#include "sim/hsa/runtime.h"

// Ten times the release of the program's HIP, or UINT_MAX if that can't be told.
unsigned hip_release(void);
// Ends the run if HIP is too old for a simulated GPU.
void check_hip_release(void);
