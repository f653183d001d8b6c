// Defines the library functions that the program and the passes so far have called, for LLVM to inline.
#include "plugin/library/link.h"
#include "plugin/passes.h"

bool link_library(Unit *unit) { return link_needed(unit); }
