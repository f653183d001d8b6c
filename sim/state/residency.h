// How much of a launch the device holds at once.
#pragma once
#include "sim/state/launch.h"

// On the whole device. 0 if not even one block fits.
unsigned resident_blocks(const Launch *launch);
// The waves on the fullest SIMD.
unsigned occupancy(const Launch *launch);
