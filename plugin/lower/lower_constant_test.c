// __isConstant. AMD GPUs keep __constant__ variables in global memory, so the address is compared with each one's.
#include "plugin/ir/builder.h"
#include "plugin/passes.h"
#include <llvm-c/Target.h>

static Value build_is_constant(Unit *unit, Value pointer) {
  Value address = LLVMBuildPtrToInt(unit->builder, pointer, unit->i64, ""), found = LLVMConstNull(unit->i1);
  for (Value global = LLVMGetFirstGlobal(unit->module); global; global = LLVMGetNextGlobal(global)) {
    bool is_users = LLVMGetPointerAddressSpace(LLVMTypeOf(global)) == SPACE_CONSTANT &&
                    (LLVMIsExternallyInitialized(global) || !LLVMIsGlobalConstant(global));
    if (!is_users) continue;
    uint64_t size = LLVMABISizeOfType(LLVMGetModuleDataLayout(unit->module), LLVMGlobalGetValueType(global));
    Value offset = build_binary(unit, LLVMSub, address, LLVMBuildPtrToInt(unit->builder, global, unit->i64, ""));
    found = build_binary(unit, LLVMOr, found, build_compare_const(unit, LLVMIntULT, offset, size));
  }
  return build_resize(unit, found, unit->i32);
}

bool lower_constant_test(Unit *unit) {
  ValueList calls = calls_to(unit, "__crosswarp_is_constant");
  for (size_t i = 0; i < calls.count; i++) {
    build_before(unit, calls.items[i]);
    replace_instruction(calls.items[i], build_is_constant(unit, LLVMGetOperand(calls.items[i], 0)));
  }
  return calls.count > 0;
}
