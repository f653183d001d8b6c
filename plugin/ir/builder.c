// The IR builder.
#include "plugin/ir/builder.h"
#include "plugin/llvm/functions.h"
#include <llvm-c/DebugInfo.h>
#include <llvm-c/Target.h>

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

void set_callee(Value call, Value function) { LLVMSetOperand(call, LLVMGetNumOperands(call) - 1, function); }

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

Value add_text(Unit *unit, const char *text, unsigned address_space) {
  Value bytes = LLVMConstStringInContext2(unit->context, text, strlen(text), false);
  Value global = LLVMAddGlobalInAddressSpace(unit->module, LLVMTypeOf(bytes), "crosswarp.text", address_space);
  LLVMSetInitializer(global, bytes);
  LLVMSetGlobalConstant(global, true);
  LLVMSetLinkage(global, LLVMPrivateLinkage);
  return global;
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

void build_rare_branch(Unit *unit, Value condition, Block rare, Block usual) {
  static const char WEIGHTS[] = "branch_weights";
  LLVMMetadataRef weights[] = {LLVMMDStringInContext2(unit->context, WEIGHTS, strlen(WEIGHTS)),
                               LLVMValueAsMetadata(const_i32(unit, 1)), LLVMValueAsMetadata(const_i32(unit, 2000))};
  LLVMSetMetadata(LLVMBuildCondBr(unit->builder, condition, rare, usual), metadata_kind(unit, "prof"),
                  LLVMMetadataAsValue(unit->context, LLVMMDNodeInContext2(unit->context, weights, 3)));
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

static Type type_of_call(Unit *unit, Type result, Value *arguments, size_t count) {
  Type *parameters = (Type *)unit_alloc(unit, count, sizeof(Type));
  for (size_t i = 0; i < count; i++) parameters[i] = LLVMTypeOf(arguments[i]);
  return LLVMFunctionType(result, parameters, count, false);
}

Value build_call(Unit *unit, const char *name, Type result, Value *arguments, size_t count) {
  Type type = type_of_call(unit, result, arguments, count);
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

// Outside pixel shaders a copy is all that this intrinsic is. It takes only what fills a run of registers.
static Value copy_registers(Unit *unit, Value value) {
  // The search for dot products takes any node over a product for a sum (llvm-project 198412), so integers need two.
  for (int copies = integer_width(value) ? 2 : 1; copies; copies--)
    value = build_intrinsic(unit, "llvm.amdgcn.softwqm", LLVMTypeOf(value), &value, 1);
  return value;
}

Value build_opaque_copy(Unit *unit, Value value) {
  enum { MOST_WORDS = 8 };
  Type type = LLVMTypeOf(value);
  LLVMTypeKind kind = LLVMGetTypeKind(type);
  if (kind == LLVMPointerTypeKind || type == unit->i32 || type == unit->i64 || type == unit->f32 || type == unit->f64)
    return copy_registers(unit, value);
  if (kind == LLVMStructTypeKind || kind == LLVMArrayTypeKind) {
    if (!(kind == LLVMArrayTypeKind ? LLVMGetArrayLength2(type) : LLVMCountStructElementTypes(type))) return value;
    Value first = build_opaque_copy(unit, LLVMBuildExtractValue(unit->builder, value, 0, ""));
    return LLVMBuildInsertValue(unit->builder, value, first, 0, "");
  }
  unsigned bits = LLVMSizeOfTypeInBits(LLVMGetModuleDataLayout(unit->module), type), words = (bits + 31) / 32;
  if (kind == LLVMVectorTypeKind &&
      (words > MOST_WORDS || LLVMGetTypeKind(LLVMGetElementType(type)) == LLVMPointerTypeKind)) {
    Value first = build_opaque_copy(unit, LLVMBuildExtractElement(unit->builder, value, const_i32(unit, 0), ""));
    return LLVMBuildInsertElement(unit->builder, value, first, const_i32(unit, 0), "");
  }
  if (words > MOST_WORDS) return value;
  Type exact = LLVMIntTypeInContext(unit->context, bits), whole = LLVMIntTypeInContext(unit->context, words * 32);
  if (bits % 32) value = build_resize(unit, LLVMBuildBitCast(unit->builder, value, exact, ""), whole);
  value = copy_registers(
      unit, LLVMBuildBitCast(unit->builder, value, words > 1 ? LLVMVectorType(unit->i32, words) : unit->i32, ""));
  if (bits % 32) value = build_resize(unit, LLVMBuildBitCast(unit->builder, value, whole, ""), exact);
  return LLVMBuildBitCast(unit->builder, value, type, "");
}

static Value call_asm(Unit *unit, const char *text, Type result, const char *constraints, Value *arguments,
                      size_t count, bool is_volatile) {
  Type type = type_of_call(unit, result, arguments, count);
  Value statement = LLVMGetInlineAsm(type, text, strlen(text), constraints, strlen(constraints), is_volatile, false,
                                     LLVMInlineAsmDialectATT, false);
  return LLVMBuildCall2(unit->builder, type, statement, arguments, count, "");
}

Value build_asm(Unit *unit, const char *text, Type result, const char *constraints, Value *arguments, size_t count) {
  return call_asm(unit, text, result, constraints, arguments, count, true);
}

Value build_pure_asm(Unit *unit, const char *text, Type result, const char *constraints, Value *arguments,
                     size_t count) {
  static const char *const ATTRIBUTES[] = {"memory", "nounwind", "willreturn"}; // With the value 0, memory(none).
  Value call = call_asm(unit, text, result, constraints, arguments, count, false);
  for (size_t i = 0; i < sizeof ATTRIBUTES / sizeof *ATTRIBUTES; i++)
    LLVMAddCallSiteAttribute(call, LLVMAttributeFunctionIndex,
                             LLVMCreateEnumAttribute(unit->context, attribute_kind(ATTRIBUTES[i]), 0));
  return call;
}

Value build_empty_asm(Unit *unit, Type result, const char *constraints, Value *arguments, size_t count) {
  return build_asm(unit, "", result, constraints, arguments, count);
}

void mark_not_captured(Unit *unit, Value call) {
  unsigned kind = attribute_kind("captures"); // The name since LLVM 21.
  if (!kind) kind = attribute_kind("nocapture");
  LLVMAddCallSiteAttribute(call, 1, LLVMCreateEnumAttribute(unit->context, kind, 0));
}

void move_variables_here(Unit *unit, Block block) {
  for (Value at = LLVMGetFirstInstruction(block), next; at; at = next) {
    next = LLVMGetNextInstruction(at);
    if (!LLVMIsAAllocaInst(at) || !LLVMIsAConstant(LLVMGetOperand(at, 0))) continue;
    LLVMInstructionRemoveFromParent(at);
    LLVMInsertIntoBuilder(unit->builder, at);
  }
}

void replace_by_trap(Unit *unit, Value call) {
  build_before(unit, call);
  build_intrinsic(unit, "llvm.trap", NULL, NO_VALUES);
  replace_instruction(call, LLVMGetFirstUse(call) ? LLVMConstNull(LLVMTypeOf(call)) : NULL);
}

typedef struct {
  Unit *unit;
  ValueList *list;
} Listing;

static void list_call(void *listing, Value call) {
  list_add(((Listing *)listing)->unit, ((Listing *)listing)->list, call);
}

void inline_listing_calls(Unit *unit, Value call, ValueList *calls) {
  llvm_inline_visiting_calls(call, list_call, &(Listing){unit, calls});
}
