// Reports the errors that defer_error left in code which the optimiser has not found dead.
#include "plugin/ir/builder.h"
#include "plugin/ir/diagnostics.h"
#include "plugin/passes.h"

// Code that compiles at -O2 must compile at -O0 too, so a module with markers is simplified even there.
static void remove_dead_code(Unit *unit) {
  ValueList functions = defined_functions(unit);
  for (size_t i = 0; i < functions.count; i++) {
    remove_attribute(functions.items[i], "optnone");
    remove_attribute(functions.items[i], "noinline");
  }
  llvm_run_passes(unit->host, NULL, "cgscc(inline,function(sroa,early-cse,sccp,instsimplify,simplifycfg)),globaldce");
}

bool report_deferred_errors(Unit *unit) {
  if (!calls_to(unit, ERROR_MARKER).count) return false;
  if (!unit->optimising) remove_dead_code(unit);
  ValueList markers = calls_to(unit, ERROR_MARKER), reported = {0};
  for (size_t i = 0; i < markers.count; i++) {
    Value text = LLVMGetOperand(markers.items[i], 0);
    size_t length;
    if (!list_has(&reported, text))
      report(unit, SEVERITY_ERROR, markers.items[i], LLVMGetAsString(LLVMGetInitializer(text), &length));
    list_add(unit, &reported, text);
    replace_instruction(markers.items[i], NULL);
  }
  return true;
}
