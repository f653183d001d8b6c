// `if (lane == 0) x = ...; x = __shfl_sync(mask, x, 0);` leaves x unset in the other lanes. LLVM then takes it to be
// the same in all of them, and drops the shuffle. So what may reach an operation across lanes is zero where unset.
//
// Needed with LLVM: 22 23
// Reproducer: tests/passes/workarounds/small_values.cu gfx1100 -O2
#include "plugin/ir/map.h"
#include "plugin/passes.h"

static bool crosses_lanes(Value instruction) {
  Value callee = callee_of(instruction);
  return callee && LLVMIsDeclaration(callee) && has_attribute(callee, "convergent") &&
         !calls_family(instruction, "llvm.amdgcn.mfma.") && !calls_family(instruction, "llvm.amdgcn.wmma.");
}

bool set_unset_values(Unit *unit, Value function) {
  ValueList instructions = instructions_of(unit, function), left = {0};
  for (size_t i = 0; i < instructions.count; i++)
    if (crosses_lanes(instructions.items[i])) list_add(unit, &left, instructions.items[i]);
  Map seen = {0};
  bool changed = false;
  while (left.count) {
    Value at = left.items[--left.count];
    for (int i = 0; i < LLVMGetNumOperands(at); i++) {
      Value operand = LLVMGetOperand(at, i);
      if (LLVMIsAPHINode(at) && LLVMIsAUndefValue(operand)) {
        LLVMSetOperand(at, i, LLVMConstNull(LLVMTypeOf(at)));
        changed = true;
      }
      if (!LLVMIsAInstruction(operand) || map_has(&seen, operand)) continue;
      map_put(unit, &seen, operand, true);
      list_add(unit, &left, operand);
    }
  }
  return changed;
}
