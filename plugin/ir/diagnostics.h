// Errors, warnings and remarks, printed by clang at the user's source line.
//
// `where` is an instruction, a function or NULL. Inline assembly knows its line; other instructions do with -g or
// -Rpass, and else clang points at their function.
#pragma once
#include "plugin/ir/ir.h"
#include "plugin/llvm/messages.h"

#define report_error(unit, where, ...) report(unit, SEVERITY_ERROR, where, unit_format(unit, __VA_ARGS__))
#define report_warning(unit, where, ...) report(unit, SEVERITY_WARNING, where, unit_format(unit, __VA_ARGS__))
// Shown by -Rpass=crosswarp and -Rpass-missed=crosswarp.
#define report_remark(unit, where, ...) report(unit, SEVERITY_REMARK, where, unit_format(unit, __VA_ARGS__))
#define report_missed(unit, where, ...) report(unit, SEVERITY_MISSED, where, unit_format(unit, __VA_ARGS__))

void report(Unit *unit, Severity severity, Value where, const char *message);
// Says that a function is several times slower than on NVIDIA. Shown by -Rpass-analysis=crosswarp, and in a survey.
void report_slow_path(Unit *unit, Value where, const char *cause);
// For a copy of a kernel, whose remarks would else look like the kernel's own.
void set_remark_prefix(Unit *unit, Value function, const char *prefix);
void silence_remarks(Unit *unit, Value function);

const char *demangle(Unit *unit, const char *name);
// The same without the result and the parameters.
const char *demangle_name_alone(Unit *unit, const char *name);

// Leaves a marker before `instruction` that becomes an error at its line, unless the optimiser finds the code dead.
// The caller then removes the instruction; its users should get a frozen poison, so that no branch folds on it.
void defer_error(Unit *unit, Value instruction, const char *message);
#define ERROR_MARKER "__crosswarp_error"
