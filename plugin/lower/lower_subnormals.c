// nvcc's -ftz changes only the float instructions that nvcc itself writes. PTX without .ftz keeps its subnormals, and
// so does bfloat16. AMD has one mode for both, so in a function that flushes, such an operation tests whether the mode
// can have mattered, and if so is done again with the mode switched off.
#include "plugin/lower/lower_subnormals.h"
#include "plugin/ir/formula.h"
#include "plugin/ir/options.h"
#include "plugin/library/link.h"
#include "plugin/llvm/code_motion.h"
#include "plugin/llvm/versions.h"
#include "plugin/passes.h"

static const char KEEPS[] = "crosswarp.keeps_subnormals";

// No sum or product of zeros and numbers from 2^-39 up is subnormal. These are the bits of that bound.
enum { TINY = (127 - 39) << 23 };
// The operand of s_setreg_b32 for the two bits of MODE that let float operands and results be subnormal.
enum { FLOAT_SUBNORMALS = 1 | 4 << 6 | 1 << 11, KEEP = 3, FLUSH = 0 };

void mark_keeps_subnormals(Unit *unit, Value instruction) { set_mark(unit, instruction, KEEPS); }

static bool is_on_bfloat_bits(Value call) {
  return (calls_family(call, "__crosswarp_bf16_") && !is_call_to(call, "__crosswarp_bf16_to_f32")) ||
         calls_family(call, "__crosswarp_f64_to_bf16");
}

static bool is_bfloat(Type type) { return LLVMGetTypeKind(element_type(type)) == LLVMBFloatTypeKind; }

static bool has_float_range(Unit *unit, Value operation, Type type) {
  return type == unit->f32 || is_bfloat(type) || (type == unit->i16 && is_on_bfloat_bits(operation));
}

static unsigned operand_count(Value operation) {
  return LLVMIsACallInst(operation) ? LLVMGetNumArgOperands(operation) : (unsigned)LLVMGetNumOperands(operation);
}

static bool depends_on_mode(Value operation) {
  static const char *const INTRINSICS[] = {"llvm.min", "llvm.max", "llvm.fma", "llvm.ceil", "llvm.floor"};
  switch (LLVMGetInstructionOpcode(operation)) {
  case LLVMFAdd:
  case LLVMFSub:
  case LLVMFMul:
  case LLVMFDiv:
  case LLVMFCmp: return true;
  case LLVMFPExt: return LLVMGetTypeKind(LLVMTypeOf(operation)) == LLVMDoubleTypeKind;
  case LLVMFPTrunc: return LLVMGetTypeKind(element_type(LLVMTypeOf(operation))) != LLVMHalfTypeKind;
  default: break;
  }
  for (size_t i = 0; i < sizeof INTRINSICS / sizeof *INTRINSICS; i++)
    if (calls_family(operation, INTRINSICS[i])) return true;
  return calls_family(operation, "__nv_") || calls_family(operation, "__crosswarp_fast_");
}

static bool must_keep(Unit *unit, Value operation) {
  if (LLVMIsAAtomicRMWInst(operation)) return is_bfloat(LLVMTypeOf(operation));
  if (is_on_bfloat_bits(operation)) return true;
  if (!depends_on_mode(operation)) return false;
  // That is how cuda_bf16.h computes in float.
  return LLVMGetMetadata(operation, metadata_kind(unit, KEEPS)) ||
         (operand_count(operation) && is_call_to(LLVMGetOperand(operation, 0), "__crosswarp_bf16_to_f32"));
}

// Whether it can make a subnormal of operands that are not tiny.
static bool may_underflow(Value operation) {
  static const char *const SUMS_AND_PRODUCTS[] = {"add", "sub", "mul", "fma", "min", "max"};
  Value callee = callee_of(operation);
  if (!callee) return LLVMIsAFPTruncInst(operation) || LLVMGetInstructionOpcode(operation) == LLVMFDiv;
  for (size_t i = 0; i < sizeof SUMS_AND_PRODUCTS / sizeof *SUMS_AND_PRODUCTS; i++)
    if (strstr(name_of(callee), SUMS_AND_PRODUCTS[i])) return false;
  return !LLVMGetIntrinsicID(callee);
}

// The bits of a number as a float, or of a double, moved up past the sign.
static Value build_magnitude(Unit *unit, Value x) {
  unsigned width = width_of(x);
  return width == 16 ? shift_left(unit, extend(unit, as_integer(unit, x), 32, false), 17)
                     : shift_left(unit, as_integer(unit, x), 1);
}

static Value build_mode_mattered(Unit *unit, Value operation) {
  // An atomic's other operand is in memory, and adding zero to it could flush it too.
  const unsigned least = !LLVMIsAAtomicRMWInst(operation);
  Value mattered = LLVMConstNull(unit->i1);
  for (unsigned i = 0; i < operand_count(operation); i++) {
    Value x = LLVMGetOperand(operation, i);
    for (unsigned lane = 0; has_float_range(unit, operation, LLVMTypeOf(x)) && lane < lane_count(LLVMTypeOf(x));
         lane++) {
      Value above_least = build_binary_const(unit, LLVMSub, build_magnitude(unit, lane_of(unit, x, lane)), least);
      mattered = bit_or(unit, mattered, build_compare_const(unit, LLVMIntULT, above_least, 2U * TINY - least));
    }
  }
  Type result = LLVMTypeOf(operation);
  if (!may_underflow(operation) || !has_float_range(unit, operation, result) || lane_count(result) > 1) return mattered;
  Value first = LLVMGetOperand(operation, 0);
  if (integer_width(first) && !is_on_bfloat_bits(operation)) return mattered;
  Value vanished = build_compare_const(unit, LLVMIntEQ, build_magnitude(unit, operation), 0);
  return bit_or(unit, mattered,
                bit_and(unit, vanished, build_compare_const(unit, LLVMIntNE, build_magnitude(unit, first), 0)));
}

static void build_mode(Unit *unit, unsigned mode) {
  build_intrinsic(unit, "llvm.amdgcn.s.setreg", NULL, VALUES(const_i32(unit, FLOAT_SUBNORMALS), const_i32(unit, mode)));
}

// Ties a value to this side of a change of mode.
static Value build_tied(Unit *unit, Value x) {
  Type type = LLVMTypeOf(x);
  if (LLVMGetTypeKind(type) == LLVMPointerTypeKind) return x;
  unsigned width = width_of(x) * lane_count(type);
  Type bits = LLVMIntTypeInContext(unit->context, width), whole = width <= 32 ? unit->i32 : bits;
  Value tied = build_empty_asm(unit, whole, "=v,0", VALUES(build_resize(unit, reinterpret(unit, x, bits), whole)));
  return reinterpret(unit, build_resize(unit, tied, bits), type);
}

// The library's functions were linked to flush. A new declaration takes over the name, for the next link to define.
static Value call_keeping_form(Unit *unit, const char *linked_name, Type result, Value *arguments, size_t count) {
  const char *name = unit_format(unit, "%.*s", (int)strcspn(linked_name, "."), linked_name);
  Value flushing = LLVMGetNamedFunction(unit->module, name);
  if (flushing && LLVMGetLinkage(flushing) == LLVMInternalLinkage) {
    const char *other = unit_format(unit, "%s.flushing", name);
    LLVMSetValueName2(flushing, other, strlen(other));
  }
  Value call = build_call(unit, name, result, arguments, count);
  unsigned noinline = attribute_kind("noinline");
  LLVMAddCallSiteAttribute(call, LLVMAttributeFunctionIndex, LLVMCreateEnumAttribute(unit->context, noinline, 0));
  return call;
}

static Value build_again(Unit *unit, Value operation, Value *operands, unsigned count) {
  Value callee = callee_of(operation);
  if (callee && !LLVMGetIntrinsicID(callee))
    return call_keeping_form(unit, name_of(callee), LLVMTypeOf(operation), operands, count);
  // The back end's own division would switch the mode back in its middle.
  if (LLVMGetInstructionOpcode(operation) == LLVMFDiv)
    return call_keeping_form(unit, "__nv_fdiv_rn", unit->f32, operands, count);
  Value copy = LLVMInstructionClone(operation);
  for (unsigned i = 0; i < count; i++) LLVMSetOperand(copy, i, operands[i]);
  LLVMInsertIntoBuilder(unit->builder, copy);
  return copy;
}

static Value build_keeping(Unit *unit, Value operation) {
  const unsigned count = operand_count(operation);
  Value *operands = (Value *)unit_alloc(unit, count, sizeof(Value));
  build_mode(unit, KEEP);
  for (unsigned i = 0; i < count; i++) operands[i] = build_tied(unit, LLVMGetOperand(operation, i));
  Value result = build_tied(unit, build_again(unit, operation, operands, count));
  build_mode(unit, FLUSH);
  return result;
}

static void keep(Unit *unit, Value operation) {
  // An atomic can't be done again, so it runs on one side alone.
  const bool once = LLVMIsAAtomicRMWInst(operation);
  ValueList users = users_of(unit, operation);
  Value next = LLVMGetNextInstruction(operation), place = once ? operation : next;
  build_before(unit, place);
  Value mattered = build_mode_mattered(unit, operation);
  if (LLVMIsNull(mattered)) return;
  Block start = LLVMGetInstructionParent(operation), usual = once ? llvm_split_block(operation) : start,
        end = llvm_split_block(next), rare = LLVMInsertBasicBlockInContext(unit->context, end, "");
  build_before(unit, operation);
  build_at_end(unit, rare);
  Value kept = build_keeping(unit, operation);
  LLVMBuildBr(unit->builder, end);
  LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(start));
  build_at_end(unit, start);
  build_rare_branch(unit, mattered, rare, once ? usual : end);
  build_before(unit, next);
  Value result = LLVMBuildPhi(unit->builder, LLVMTypeOf(operation), "");
  LLVMAddIncoming(result, (Value[]){operation, kept}, (Block[]){usual, rare}, 2);
  for (size_t i = 0; i < users.count; i++) replace_operand(users.items[i], operation, result);
}

bool lower_subnormals(Unit *unit) {
  ValueList functions = defined_functions(unit), operations = {0};
  for (size_t i = 0; i < functions.count; i++) {
    if (!llvm_flushes_denormals(functions.items[i]) || !option_is_on(unit, functions.items[i], OPTION_KEEP_SUBNORMALS))
      continue;
    ValueList instructions = instructions_of(unit, functions.items[i]);
    for (size_t j = 0; j < instructions.count; j++)
      if (must_keep(unit, instructions.items[j])) list_add(unit, &operations, instructions.items[j]);
  }
  if (!operations.count) return false;
  link_needed(unit);
  for (size_t i = 0; i < operations.count; i++) keep(unit, operations.items[i]);
  link_needed_in_mode(unit, false);
  return true;
}
