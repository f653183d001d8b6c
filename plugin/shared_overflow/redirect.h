// Sends a kernel's use of some shared variables to global memory.
#pragma once
#include "plugin/ir/map.h"

typedef struct {
  ValueList variables;
  Map offsets; // By variable, in the block's overflow area.
  unsigned bytes;
  bool hides_lds; // Whether an access that shows no variable may be to one that stays in the LDS.
} Overflow;

// `area` is the block's overflow area, a global pointer that is there before any of `instructions`.
void redirect_shared(Unit *unit, const ValueList *instructions, const Overflow *overflow, Value area);
// Whether an instruction may be one that redirect_shared reports.
bool needs_operand_in_lds(Value call);
// Whether a function with these instructions, or one that it calls, could meet a shared address.
bool may_need_area(const ValueList *instructions);
// Whether each access to a shared variable shows that it is to that one.
bool is_always_in_sight(Unit *unit, Value variable);
