// Puts the copy that opt_whole_warps made back into its kernel: first as a call, and at the very end inline.
#include "plugin/builder.h"
#include "plugin/kernels.h"
#include "plugin/llvm_extras.h"
#include "plugin/passes.h"
#include "plugin/warp/lanes.h"

static Block block_before(Unit *unit, Block block) { return LLVMInsertBasicBlockInContext(unit->context, block, ""); }

static void call_copy(Unit *unit, Value kernel, Value copy) {
  Block entry = LLVMGetEntryBasicBlock(kernel);
  ValueList instructions = instructions_of(unit, kernel);
  Block start = block_before(unit, entry), whole = block_before(unit, entry);
  build_at_end(unit, start);
  LLVMSetCurrentDebugLocation2(unit->builder, NULL);
  for (size_t i = 0; i < instructions.count && LLVMGetInstructionParent(instructions.items[i]) == entry; i++) {
    if (!LLVMIsAAllocaInst(instructions.items[i]) || !LLVMIsAConstant(LLVMGetOperand(instructions.items[i], 0)))
      continue;
    LLVMInstructionRemoveFromParent(instructions.items[i]);
    LLVMInsertIntoBuilder(unit->builder, instructions.items[i]);
  }
  build_at_start(unit, kernel);
  Value width = build_call(unit, "__crosswarp_block_size", unit->i32, VALUES(const_i32(unit, 0)));
  Value is_whole = build_compare_const(unit, LLVMIntEQ, build_binary_const(unit, LLVMAnd, width, WARP_SIZE - 1), 0);
  LLVMBuildCondBr(unit->builder, is_whole, whole, entry);

  LLVMSetFunctionCallConv(copy, LLVMCCallConv);
  LLVMSetLinkage(copy, LLVMInternalLinkage);
  remove_attribute(copy, "alwaysinline");
  add_attribute(unit, copy, "noinline");
  build_at_end(unit, whole);
  Value *arguments = (Value *)unit_alloc(unit, LLVMCountParams(kernel), sizeof(Value));
  LLVMGetParams(kernel, arguments);
  LLVMBuildCall2(unit->builder, LLVMGlobalGetValueType(copy), copy, arguments, LLVMCountParams(kernel), "");
  LLVMBuildRetVoid(unit->builder);
}

bool call_whole_warps(Unit *unit) {
  bool changed = false;
  for (const Kernel *copy = kernels_of(unit); copy; copy = copy->next) {
    if (!has_whole_warps(unit, copy->function)) continue;
    call_copy(unit, LLVMGetNamedFunction(unit->module, name_in_source(unit, copy->function)), copy->function);
    changed = true;
  }
  return changed && lower_grid(unit);
}

bool inline_whole_warps(Unit *unit) {
  bool changed = false;
  ValueList functions = defined_functions(unit);
  for (size_t i = 0; i < functions.count; i++) {
    if (!has_whole_warps(unit, functions.items[i])) continue;
    ValueList calls = calls_to(unit, name_of(functions.items[i]));
    for (size_t j = 0; j < calls.count; j++) llvm_inline_call(calls.items[j]);
    if (!LLVMGetFirstUse(functions.items[i])) llvm_delete_function(unit, functions.items[i]);
    changed = true;
  }
  return changed;
}
