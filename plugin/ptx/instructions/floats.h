// What other instructions share with those on floats.
#pragma once
#include "plugin/ptx/operation/op.h"

Value flush_subnormal(Unit *unit, Value x);
// Applies .sat or .relu.
Value clamp_float(Op *op, Value x);
// "rn", "rz", "rd" or "ru", as libdevice spells the instruction's rounding.
const char *rounding_suffix(const Op *op);
// From f16 or bf16 to f32, exactly.
Value widen_to_f32(Unit *unit, Value x);
