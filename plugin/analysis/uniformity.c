// LLVM's uniformity analysis does the work. For what it can't know, it is shown a slightly changed function.
#include "plugin/analysis/uniformity.h"
#include "plugin/analysis/lanes.h"
#include "plugin/analysis/waits.h"
#include "plugin/ir/builder.h"
#include "plugin/llvm/analyses.h"

Map uniform_values(Unit *unit, Value function) {
  Map uniform = {0};
  ValueList values = instructions_of(unit, function);
  for (Value argument = LLVMGetFirstParam(function); argument; argument = LLVMGetNextParam(argument))
    list_add(unit, &values, argument);
  llvm_forget_analyses(unit->host, function);
  for (size_t i = 0; i < values.count; i++)
    if (!llvm_is_divergent(unit->host, values.items[i])) map_put(unit, &uniform, values.items[i], true);
  return uniform;
}

// `group` is the wave, or only the warp.
static bool gives_same_to_all(Unit *unit, Value call, unsigned group) {
  uint64_t constant;
  Primitive primitive = primitive_of(call);
  if (primitive == PRIMITIVE_SYNC_BLOCK_COUNT) return true;
  if (group == WARP_SIZE && (primitive == PRIMITIVE_ACTIVE_MASK || is_warp_uniform(unit, call))) return true;
  if (group != WARP_SIZE || !has_full_mask(call) || LLVMTypeOf(call) != unit->i32) return false;
  if (primitive == PRIMITIVE_SHUFFLE_INDEX)
    return is_constant(LLVMGetOperand(call, SHUFFLE_OPERAND), &constant) &&
           is_constant(LLVMGetOperand(call, SHUFFLE_CONTROL), &constant) && constant == WARP_SIZE - 1;
  return !is_shuffle(primitive) && primitive != PRIMITIVE_MATCH32 && primitive != PRIMITIVE_MATCH64;
}

// LLVM takes a generic load to differ among lanes, since it might be of private memory. In a kernel that has no generic
// pointer to that, we show it a global load instead. Returns the casts.
static ValueList cast_generic_loads(Unit *unit, Value function, const ValueList *instructions) {
  ValueList casts = {0};
  for (size_t i = 0; i < instructions->count; i++) {
    Value cast = LLVMIsAAddrSpaceCastInst(instructions->items[i]);
    if (cast && LLVMGetPointerAddressSpace(LLVMTypeOf(LLVMGetOperand(cast, 0))) == SPACE_PRIVATE) return casts;
  }
  for (size_t i = 0; i < instructions->count && is_kernel(function); i++) {
    Value load = LLVMIsALoadInst(instructions->items[i]), address = load ? LLVMGetOperand(load, 0) : NULL;
    if (!load || LLVMIsAConstant(address) || LLVMGetPointerAddressSpace(LLVMTypeOf(address)) != SPACE_GENERIC) continue;
    build_before(unit, load);
    list_add(unit, &casts, LLVMBuildAddrSpaceCast(unit->builder, address, pointer_type(unit, SPACE_GLOBAL), ""));
    LLVMSetOperand(load, 0, casts.items[casts.count - 1]);
  }
  return casts;
}

// LLVM takes the result of any call to differ among lanes, so for its analysis we mark those that don't.
Map uniform_among(Unit *unit, Value function, unsigned group) {
  ValueList instructions = instructions_of(unit, function), marks = {0};
  for (size_t i = 0; i < instructions.count; i++) {
    Value call = instructions.items[i];
    if (!gives_same_to_all(unit, call, group)) continue;
    build_before(unit, LLVMGetNextInstruction(call));
    Value mark = build_intrinsic(unit, "llvm.amdgcn.readfirstlane", unit->i32, VALUES(call));
    LLVMReplaceAllUsesWith(call, mark);
    LLVMSetOperand(mark, 0, call);
    list_add(unit, &marks, mark);
  }
  ValueList casts = cast_generic_loads(unit, function, &instructions);
  Map uniform = uniform_values(unit, function);
  for (size_t i = 0; i < casts.count; i++) {
    LLVMSetOperand(LLVMGetNextInstruction(casts.items[i]), 0, LLVMGetOperand(casts.items[i], 0));
    LLVMInstructionEraseFromParent(casts.items[i]);
  }
  for (size_t i = 0; i < marks.count; i++) {
    Value call = LLVMGetOperand(marks.items[i], 0);
    map_put(unit, &uniform, call, true);
    replace_instruction(marks.items[i], call);
  }
  return uniform;
}
