// Turns atomicAdd on half, bfloat16 and their pairs into atomicrmw, which clang has no way to write for a vector.
#include "plugin/ir/builder.h"
#include "plugin/passes.h"

// The calls take and give the value's bits.
static bool lower_calls(Unit *unit, const char *name, Type type) {
  ValueList calls = calls_to(unit, name);
  for (size_t i = 0; i < calls.count; i++) {
    Value call = calls.items[i];
    build_before(unit, call);
    Value addend = LLVMBuildBitCast(unit->builder, LLVMGetOperand(call, 1), type, "");
    Value old = LLVMBuildAtomicRMWSyncScope(unit->builder, LLVMAtomicRMWBinOpFAdd, LLVMGetOperand(call, 0), addend,
                                            LLVMAtomicOrderingMonotonic,
                                            LLVMGetSyncScopeID(unit->context, "agent", strlen("agent")));
    replace_instruction(call, LLVMBuildBitCast(unit->builder, old, LLVMTypeOf(call), ""));
  }
  return calls.count > 0;
}

bool lower_float16_atomics(Unit *unit) {
  Type bf16 = LLVMBFloatTypeInContext(unit->context);
  bool changed = lower_calls(unit, "__crosswarp_atomic_add_f16", unit->f16);
  changed |= lower_calls(unit, "__crosswarp_atomic_add_f16x2", LLVMVectorType(unit->f16, 2));
  changed |= lower_calls(unit, "__crosswarp_atomic_add_bf16", bf16);
  changed |= lower_calls(unit, "__crosswarp_atomic_add_bf16x2", LLVMVectorType(bf16, 2));
  return changed;
}
