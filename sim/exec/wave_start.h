// A wave's first registers.
#pragma once
#include "sim/state/block.h"

// Sets the registers that the kernel's descriptor asks for.
void wave_start(Wave *wave);
