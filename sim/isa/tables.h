// The tables of operations. Each ends in a row without names.
#pragma once
#include "sim/isa/instruction.h"

extern const Operation SCALAR_OPERATIONS[], CONTROL_OPERATIONS[], INTEGER_OPERATIONS[], FLOAT_OPERATIONS[],
    CONVERT_OPERATIONS[], SCALED_OPERATIONS[], COMPARE_OPERATIONS[], CROSS_LANE_OPERATIONS[], MEMORY_OPERATIONS[],
    ATOMIC_OPERATIONS[], MATRIX_OPERATIONS[];
