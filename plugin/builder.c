// The IR builder.
#include "plugin/builder.h"
#include <llvm-c/DebugInfo.h>

void build_before(Unit *unit, Value instruction) {
  LLVMPositionBuilderBefore(unit->builder, instruction);
  LLVMSetCurrentDebugLocation2(unit->builder, LLVMInstructionGetDebugLoc(instruction));
}

void build_at_end(Unit *unit, Block block) { LLVMPositionBuilderAtEnd(unit->builder, block); }

void build_at_start(Unit *unit, Value function) {
  Block entry = LLVMGetEntryBasicBlock(function);
  Value first = LLVMGetFirstInstruction(entry);
  while (LLVMIsAAllocaInst(first)) first = LLVMGetNextInstruction(first);
  LLVMPositionBuilder(unit->builder, entry, first);
  LLVMMetadataRef scope = LLVMGetSubprogram(function);
  LLVMSetCurrentDebugLocation2(
      unit->builder,
      scope ? LLVMDIBuilderCreateDebugLocation(unit->context, LLVMDISubprogramGetLine(scope), 0, scope, NULL) : NULL);
}

void replace_operand(Value user, Value old, Value value) {
  for (int i = 0; i < LLVMGetNumOperands(user); i++)
    if (LLVMGetOperand(user, i) == old) LLVMSetOperand(user, i, value);
}

void replace_instruction(Value instruction, Value value) {
  if (value) LLVMReplaceAllUsesWith(instruction, value);
  LLVMInstructionEraseFromParent(instruction);
}

Value const_i32(Unit *unit, uint32_t value) { return LLVMConstInt(unit->i32, value, false); }

Value const_i64(Unit *unit, uint64_t value) { return LLVMConstInt(unit->i64, value, false); }

bool is_constant(Value value, uint64_t *constant) {
  if (!LLVMIsAConstantInt(value) || LLVMGetTypeKind(LLVMTypeOf(value)) != LLVMIntegerTypeKind ||
      LLVMGetIntTypeWidth(LLVMTypeOf(value)) > 64)
    return false;
  *constant = LLVMConstIntGetZExtValue(value);
  return true;
}

Type pointer_type(Unit *unit, unsigned address_space) { return LLVMPointerTypeInContext(unit->context, address_space); }

static Value const_like(Value model, uint64_t value) {
  unsigned width = LLVMGetIntTypeWidth(LLVMTypeOf(model));
  return LLVMConstInt(LLVMTypeOf(model), width < 64 ? value & ((1ULL << width) - 1) : value, false);
}

Value build_binary(Unit *unit, LLVMOpcode opcode, Value left, Value right) {
  return LLVMBuildBinOp(unit->builder, opcode, left, right, "");
}

Value build_binary_const(Unit *unit, LLVMOpcode opcode, Value left, uint64_t right) {
  return build_binary(unit, opcode, left, const_like(left, right));
}

Value build_compare(Unit *unit, LLVMIntPredicate predicate, Value left, Value right) {
  return LLVMBuildICmp(unit->builder, predicate, left, right, "");
}

Value build_compare_const(Unit *unit, LLVMIntPredicate predicate, Value left, uint64_t right) {
  return build_compare(unit, predicate, left, const_like(left, right));
}

Value build_select(Unit *unit, Value condition, Value if_true, Value if_false) {
  return LLVMBuildSelect(unit->builder, condition, if_true, if_false, "");
}

Value build_resize(Unit *unit, Value value, Type type) {
  return LLVMBuildIntCast2(unit->builder, value, type, false, "");
}

Value build_variable(Unit *unit, Value function, Type type) {
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(unit->context);
  Block entry = LLVMGetEntryBasicBlock(function);
  LLVMPositionBuilder(builder, entry, LLVMGetFirstInstruction(entry));
  Value variable = LLVMBuildAlloca(builder, type, "");
  LLVMDisposeBuilder(builder);
  return variable;
}

void build_fence(Unit *unit, LLVMAtomicOrdering ordering, const char *scope) {
  LLVMBuildFenceSyncScope(unit->builder, ordering, LLVMGetSyncScopeID(unit->context, scope, strlen(scope)), "");
}

Value build_call(Unit *unit, const char *name, Type result, Value *arguments, size_t count) {
  Type *parameters = (Type *)unit_alloc(unit, count, sizeof(Type));
  for (size_t i = 0; i < count; i++) parameters[i] = LLVMTypeOf(arguments[i]);
  Type type = LLVMFunctionType(result, parameters, count, false);
  Value function = LLVMGetNamedFunction(unit->module, name);
  if (!function) {
    function = LLVMAddFunction(unit->module, name, type);
    add_attribute(unit, function, "convergent");
    add_attribute(unit, function, "nounwind");
  }
  return LLVMBuildCall2(unit->builder, type, function, arguments, count, "");
}

Value build_intrinsic(Unit *unit, const char *name, Type overload, Value *arguments, size_t count) {
  unsigned id = LLVMLookupIntrinsicID(name, strlen(name));
  Value function = LLVMGetIntrinsicDeclaration(unit->module, id, &overload, overload != NULL);
  return LLVMBuildCall2(unit->builder, LLVMGlobalGetValueType(function), function, arguments, count, "");
}
