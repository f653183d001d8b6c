// Lets pow with a small constant exponent be a multiplication or two. Programs write pow(x, 2) for a square.
//
// The exponent may become constant only after inlining, so the library is told by llvm.is.constant.
#include "plugin/ir/builder.h"
#include "plugin/passes.h"

static bool pass_constancy(Unit *unit, const char *name, const char *replacement) {
  ValueList calls = calls_to(unit, name);
  for (size_t i = 0; i < calls.count; i++) {
    Value base = LLVMGetOperand(calls.items[i], 0);
    Value exponent = LLVMGetOperand(calls.items[i], 1);
    build_before(unit, calls.items[i]);
    Value is_known = build_intrinsic(unit, "llvm.is.constant", LLVMTypeOf(exponent), VALUES(exponent));
    Value flag = build_resize(unit, is_known, unit->i32);
    replace_instruction(calls.items[i], build_call(unit, replacement, LLVMTypeOf(base), VALUES(base, exponent, flag)));
  }
  return calls.count > 0;
}

bool lower_powers(Unit *unit) {
  const bool changed = pass_constancy(unit, "__nv_powf", "__crosswarp_powf");
  return pass_constancy(unit, "__nv_pow", "__crosswarp_pow") || changed;
}
