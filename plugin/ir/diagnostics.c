// Reports now, or once dead code is gone.
#include "plugin/ir/diagnostics.h"
#include "plugin/ir/builder.h"
#include "plugin/llvm/messages.h"
#include <stdlib.h>

static const char REMARK_PREFIX[] = "crosswarp-remark-prefix", NO_REMARKS[] = "crosswarp-no-remarks";

void set_remark_prefix(Unit *unit, Value function, const char *prefix) {
  set_string_attribute(unit, function, REMARK_PREFIX, prefix);
}

void silence_remarks(Unit *unit, Value function) { add_mark(unit, function, NO_REMARKS); }

static const char *keep(Unit *unit, char *text) {
  const char *kept = unit_format(unit, "%s", text);
  free(text);
  return kept;
}

const char *demangle(Unit *unit, const char *name) { return keep(unit, llvm_demangle(name)); }

const char *demangle_name_alone(Unit *unit, const char *name) { return keep(unit, llvm_demangle_name_alone(name)); }

void report(Unit *unit, Severity severity, Value where, const char *message) {
  const char *prefix = "crosswarp: ";
  if (severity == SEVERITY_REMARK || severity == SEVERITY_MISSED) {
    Value function = LLVMIsAFunction(where) ? where : function_of(where);
    if (has_mark(function, NO_REMARKS)) return;
    prefix = string_attribute(unit, function, REMARK_PREFIX);
  }
  llvm_report(unit->context, severity, where, prefix ? unit_format(unit, "%s%s", prefix, message) : message);
}

void report_slow_path(Unit *unit, Value where, const char *cause) {
  Value function = LLVMIsAFunction(where) ? where : function_of(where);
  if (has_mark(function, NO_REMARKS)) return;
  const char *name = name_of(function); // A copy's name has a suffix after a dot.
  name = demangle(unit, unit_format(unit, "%.*s", (int)strcspn(name, "."), name));
  llvm_report(unit->context, SEVERITY_ANALYSIS, where, unit_format(unit, "slow path in '%s': %s", name, cause));
}

void defer_error(Unit *unit, Value instruction, const char *message) {
  Value global = add_text(unit, message, SPACE_CONSTANT);
  build_before(unit, instruction);
  Value marker = build_call(unit, ERROR_MARKER, unit->void_type, VALUES(global));
  add_attribute(unit, callee_of(marker), "nomerge");
  unsigned srcloc = metadata_kind(unit, "srcloc");
  LLVMSetMetadata(marker, srcloc, LLVMGetMetadata(instruction, srcloc));
}
