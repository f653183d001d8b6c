// Turns a whole PTX module into IR.
#pragma once
#include "plugin/ir/ir.h"

// `model` is a kernel that clang has made for the GPU, whose attributes the module's functions take. `path` is the name
// for messages. Reports what it can't translate, and then returns false and leaves the IR unfit for use.
bool lower_ptx_module(Unit *unit, Value model, const char *path, const char *text);
