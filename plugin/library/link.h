// Brings functions of the intrinsics library into a module.
#pragma once
#include "plugin/ir/ir.h"

// Such as 500, for version 5.
unsigned code_object_version(Unit *unit);

// Links what is declared and not yet defined, and says whether there was any.
bool link_needed(Unit *unit);
// The same for code that flushes subnormal floats, or for code that keeps them, whatever the module's own mode.
bool link_needed_in_mode(Unit *unit, bool flush);
// For the late passes, which add calls after LLVM's inliner has run.
void link_and_inline(Unit *unit, const ValueList *calls);
