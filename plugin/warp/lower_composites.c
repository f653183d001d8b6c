// Expands the warp operations that are written in C. Until now each had to stay one call, at which threads meet.
#include "plugin/analysis/primitives.h"
#include "plugin/ir/builder.h"
#include "plugin/library/link.h"
#include "plugin/passes.h"

static void call_body(Unit *unit, Value call, const char *body) {
  Value arguments[MAX_PRIMITIVE_ARGUMENTS];
  unsigned count = LLVMGetNumArgOperands(call);
  for (unsigned i = 0; i < count; i++) arguments[i] = LLVMGetOperand(call, i);
  build_before(unit, call);
  replace_instruction(call, build_call(unit, body, LLVMTypeOf(call), arguments, count));
}

bool lower_composites(Unit *unit) {
  ValueList bodies = {0};
  for (Primitive primitive = NOT_PRIMITIVE + 1; primitive < PRIMITIVE_END; primitive++) {
    if (!PRIMITIVES[primitive].is_composite) continue;
    const char *body = unit_format(unit, "%s_body", PRIMITIVES[primitive].name);
    ValueList calls = calls_to(unit, PRIMITIVES[primitive].name);
    for (size_t i = 0; i < calls.count; i++) call_body(unit, calls.items[i], body);
    calls = calls_to(unit, body);
    for (size_t i = 0; i < calls.count; i++) list_add(unit, &bodies, calls.items[i]);
  }
  if (!bodies.count) return false;
  link_and_inline(unit, &bodies);
  return true;
}
