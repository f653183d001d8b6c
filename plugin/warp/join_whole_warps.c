// Puts the copy that opt_whole_warps made back into its kernel: first as a call, and at the very end inline.
#include "plugin/analysis/lanes.h"
#include "plugin/ir/builder.h"
#include "plugin/llvm/functions.h"
#include "plugin/passes.h"

static Block block_before(Unit *unit, Block block) { return LLVMInsertBasicBlockInContext(unit->context, block, ""); }

static void call_copy(Unit *unit, Value kernel, Value copy) {
  Block entry = LLVMGetEntryBasicBlock(kernel);
  Block start = block_before(unit, entry), whole = block_before(unit, entry);
  build_at_end(unit, start);
  LLVMSetCurrentDebugLocation2(unit->builder, NULL);
  move_variables_here(unit, entry);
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

bool call_whole_warps(Unit *unit, Value copy) {
  if (!has_whole_warps(unit, copy)) return false;
  call_copy(unit, LLVMGetNamedFunction(unit->module, name_in_source(unit, copy)), copy);
  return true;
}

bool inline_whole_warps(Unit *unit, Value copy) {
  if (!has_whole_warps(unit, copy)) return false;
  ValueList calls = calls_to(unit, name_of(copy));
  for (size_t i = 0; i < calls.count; i++) llvm_inline_call(calls.items[i]);
  if (!LLVMGetFirstUse(copy)) llvm_delete_function(unit->host, copy);
  return true;
}
