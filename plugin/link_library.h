// For the late passes, which add calls to the intrinsics library after LLVM's inliner has run.
#pragma once
#include "plugin/unit.h"

void link_and_inline(Unit *unit, const ValueList *calls);
