// Errors, warnings and remarks, printed by clang at the user's source line.
//
// `where` is an instruction, a function or NULL. Inline assembly knows its line; other instructions do with -g or
// -Rpass, and else clang points at their function.
#pragma once
#include "plugin/llvm_extras.h"

#define report_error(unit, where, ...) report(unit, SEVERITY_ERROR, where, unit_format(unit, __VA_ARGS__))
#define report_warning(unit, where, ...) report(unit, SEVERITY_WARNING, where, unit_format(unit, __VA_ARGS__))
// Shown by -Rpass=crosswarp and -Rpass-missed=crosswarp.
#define report_remark(unit, where, ...) report(unit, SEVERITY_REMARK, where, unit_format(unit, __VA_ARGS__))
#define report_missed(unit, where, ...) report(unit, SEVERITY_MISSED, where, unit_format(unit, __VA_ARGS__))

void report(Unit *unit, Severity severity, Value where, const char *message);

// Leaves a marker before `instruction` that becomes an error at its line, unless the optimiser finds the code dead.
// The caller then removes the instruction; its users should get a frozen poison, so that no branch folds on it.
void defer_error(Unit *unit, Value instruction, const char *message);

// After an error that leaves the code unfit for the back end: empties every function.
void stop_compiling(Unit *unit);
