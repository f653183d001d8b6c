// Declares the function of each row of passes.def. Each says whether it changed anything. Only the driver calls them.
#pragma once
#include "plugin/ir/ir.h"

#define PARAMETERS_OF_MODULE Unit *unit
#define PARAMETERS_OF_KERNEL Unit *unit, Value kernel
#define PARAMETERS_OF_FUNCTION Unit *unit, Value function
#define PARAMETERS_OF_INSTRUCTION Unit *unit, Value instruction

#define PASS(function, stage, modules, scope, need, option, summary) bool function(PARAMETERS_OF_##scope);
#define AGAIN(function, stage)
#include "plugin/passes.def"
#undef PASS
#undef AGAIN
