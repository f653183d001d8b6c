// Patterns that instruction selection merges wrongly. An opaque copy, which makes no code, takes each apart.
// The numbers are those of llvm-project's reports.
//
// Needed with LLVM: 20 21 22
// Reproducer: tests/passes/workarounds/expressions.cu gfx942 -O2
#include "plugin/ir/builder.h"
#include "plugin/ir/formula.h"
#include "plugin/llvm/analyses.h"
#include "plugin/passes.h"

enum { DEEPEST_PACKING = 4 };

typedef bool (*Test)(Value user);

// The back end splits a vector into its elements, and then merges those like any others. 0 if they are no integers.
static unsigned element_width(Value value) {
  Type type = element_type(LLVMTypeOf(value));
  return LLVMGetTypeKind(type) == LLVMIntegerTypeKind ? LLVMGetIntTypeWidth(type) : 0;
}

static Value copy_each_element(Unit *unit, Value value) {
  return map_lanes(unit, value, LLVMTypeOf(value), build_opaque_copy);
}

static bool fits(Unit *unit, Value value, unsigned bits) {
  return llvm_unsigned_bits(unit->host, value) <= bits || llvm_signed_bits(unit->host, value) <= bits;
}

static bool is_product_of(Unit *unit, Value value, unsigned bits) {
  return opcode_of(value) == LLVMMul && fits(unit, LLVMGetOperand(value, 0), bits) &&
         fits(unit, LLVMGetOperand(value, 1), bits);
}

static bool only_moves_bits(Value user) {
  LLVMOpcode opcode = opcode_of(user);
  bool takes_constant = opcode == LLVMShl || opcode == LLVMLShr || opcode == LLVMAShr || opcode == LLVMAnd;
  return (takes_constant && LLVMIsAConstant(LLVMGetOperand(user, 1))) || opcode == LLVMOr || opcode == LLVMZExt ||
         opcode == LLVMSExt || opcode == LLVMTrunc || opcode == LLVMBitCast || opcode == LLVMFreeze ||
         opcode == LLVMInsertElement;
}

static bool reaches(Value user, Test test, int depth) {
  // A shuffle is taken to lead anywhere, so that the search need not follow chains of them.
  if (test(user) || LLVMIsAShuffleVectorInst(user)) return true;
  const bool picks_element = LLVMIsAExtractElementInst(user);
  if (!picks_element && !(depth && only_moves_bits(user))) return false;
  for (LLVMUseRef use = LLVMGetFirstUse(user); use; use = LLVMGetNextUse(use))
    if (reaches(LLVMGetUser(use), test, picks_element ? depth : depth - 1)) return true;
  return false;
}

// Gives a copy to each user through which `value` reaches an instruction that passes the test.
static bool hide_from(Unit *unit, Value value, Test test, int depth) {
  ValueList users = users_of(unit, value);
  Value copy = NULL;
  for (size_t i = 0; i < users.count; i++) {
    if (!reaches(users.items[i], test, depth)) continue;
    build_before(unit, LLVMGetNextInstruction(value));
    if (!copy) copy = copy_each_element(unit, value);
    replace_operand(users.items[i], value, copy);
  }
  return copy != NULL;
}

static bool is_sum(Value user) { return opcode_of(user) == LLVMAdd || opcode_of(user) == LLVMSub; }

static bool is_sum_or_address(Value user) { return is_sum(user) || opcode_of(user) == LLVMGetElementPtr; }

static bool computes_but_does_not_add(Value user) {
  // The address in a shared or private array may be the index alone.
  if (LLVMIsAGetElementPtrInst(user))
    return LLVMIsAConstant(LLVMGetOperand(user, 0)) || LLVMIsAAllocaInst(LLVMGetOperand(user, 0));
  return opcode_of(user) != LLVMAdd &&
         (LLVMIsABinaryOperator(user) || LLVMIsAIntrinsicInst(user) || LLVMIsASelectInst(user));
}

static bool is_bit(Value value) { return LLVMIsACastInst(value) && element_width(LLVMGetOperand(value, 0)) == 1; }

// A sum from whose word a carry comes in and goes out again.
static bool passes_carry_on(Value user) {
  if (calls_family(user, "llvm.uadd.") || calls_family(user, "llvm.usub.")) return true;
  if (!is_sum(user) || !element_width(user)) return false;
  bool adds_bit = is_bit(LLVMGetOperand(user, 0)) || is_bit(LLVMGetOperand(user, 1)), is_compared = false;
  for (LLVMUseRef use = LLVMGetFirstUse(user); use; use = LLVMGetNextUse(use))
    is_compared |= LLVMIsAICmpInst(LLVMGetUser(use)) != NULL;
  return element_width(user) > 64 || (element_width(user) > 32 ? adds_bit || is_compared : adds_bit && is_compared);
}

// A sum of several words whose last carry is wanted.
static bool carries_from_high_word(Value user) {
  if (calls_family(user, "llvm.uadd.") || calls_family(user, "llvm.usub.")) return true;
  for (LLVMUseRef use = is_sum(user) ? LLVMGetFirstUse(user) : NULL; use; use = LLVMGetNextUse(use)) {
    Value test = LLVMIsAICmpInst(LLVMGetUser(use));
    Value other = test ? LLVMGetOperand(test, LLVMGetOperand(test, 0) == user) : NULL;
    if (other && (other == LLVMGetOperand(user, 0) || other == LLVMGetOperand(user, 1) || LLVMIsNull(other)))
      return true;
  }
  return is_sum(user) && element_width(user) > 64;
}

static bool high_word_is_sum(Unit *unit, Value value) {
  return is_sum(value) || (opcode_of(value) == LLVMMul && !is_product_of(unit, value, 32));
}

static bool joins_bytes(Value user) {
  return opcode_of(user) == LLVMOr || opcode_of(user) == LLVMInsertElement || calls_family(user, "llvm.fsh") ||
         calls_family(user, "llvm.bswap.");
}

static bool fills_with_sign(Value value) {
  uint64_t count;
  if (opcode_of(value) == LLVMSExt)
    return element_width(LLVMGetOperand(value, 0)) > 1 && element_width(LLVMGetOperand(value, 0)) < 32;
  return opcode_of(value) == LLVMAShr && LLVMIsAConstant(LLVMGetOperand(value, 1)) &&
         !(is_constant(LLVMGetOperand(value, 1), &count) && count % 32 == 31);
}

static bool is_bitwise(Value value) {
  return opcode_of(value) == LLVMAnd || opcode_of(value) == LLVMOr || opcode_of(value) == LLVMXor;
}

static bool is_clamp(Value user) { return calls_family(user, "llvm.smin.") || calls_family(user, "llvm.smax."); }

static bool changes_signs_of_vector(Value value) {
  if (!is_bitwise(value) || !is_vector(LLVMTypeOf(value)) || element_width(value) != 32) return false;
  Value masks = LLVMIsAConstant(LLVMGetOperand(value, 1));
  for (unsigned i = 0; masks && i < lane_count(LLVMTypeOf(value)); i++) {
    Value element = LLVMGetAggregateElement(masks, i);
    uint64_t mask;
    if (element && is_constant(element, &mask) &&
        (uint32_t)mask == (opcode_of(value) == LLVMAnd ? INT32_MAX : 1U << 31))
      return true;
  }
  return false;
}

static bool takes_sign_modifiers(Value user) { return LLVMIsASelectInst(user) || LLVMIsABitCastInst(user); }

static bool separate_on_cdna4(Unit *unit, Value value) {
  // v_ashr_pk_u8_i32 is taken to clear the half of its result that it keeps.
  if (opcode_of(value) == LLVMAShr) return hide_from(unit, value, is_clamp, 0);
  // 198556: v_bitop3_b32 gets a wrong truth table if the formula uses one of its own parts twice.
  bool is_shared = LLVMGetFirstUse(value) && LLVMGetNextUse(LLVMGetFirstUse(value));
  return is_shared && (only_moves_bits(value) || is_bitwise(value)) && hide_from(unit, value, is_bitwise, 1);
}

static bool separate_integer(Unit *unit, Value value) {
  unsigned width = element_width(value);
  // 204362: (a + b) + 0 + carry becomes a + b + carry, whose own carry differs.
  if ((width == 64 || width == 128) && high_word_is_sum(unit, value) &&
      hide_from(unit, value, carries_from_high_word, DEEPEST_PACKING))
    return true;
  if (width == 32 && is_sum(value)) return hide_from(unit, value, passes_carry_on, DEEPEST_PACKING);
  if (width != 16 && width != 32 && width != 64) return false;
  // 198729: a 24-bit product that joins a 64-bit sum loses the masks of its factors.
  if (width == 64 && is_product_of(unit, value, 24)) return hide_from(unit, value, is_sum_or_address, 1);
  // 198412: any operation between two products of bytes is taken for the sum of a dot product.
  if (is_product_of(unit, value, 8)) return hide_from(unit, value, computes_but_does_not_add, 1);
  // 198708: v_perm_b32 is given a byte of the source in place of a copy of the sign.
  return fills_with_sign(value) && hide_from(unit, value, joins_bytes, DEEPEST_PACKING);
}

// 213029: `x <> k ? y : k` becomes `x <> k ? y : x`, which differs for NaN.
static bool separate_constant(Unit *unit, Value comparison) {
  LLVMRealPredicate predicate = LLVMGetFCmpPredicate(comparison);
  Value constant = LLVMIsAConstant(LLVMGetOperand(comparison, 1));
  if (!constant || LLVMIsNull(constant) || (predicate != LLVMRealONE && predicate != LLVMRealUEQ)) return false;
  ValueList users = users_of(unit, comparison);
  for (size_t i = 0; i < users.count; i++) {
    Value user = users.items[i];
    if (!LLVMIsAExtractElementInst(user) && !(LLVMIsASelectInst(user) && LLVMTypeOf(user) == LLVMTypeOf(constant)))
      continue;
    build_before(unit, comparison);
    LLVMSetOperand(comparison, 1, copy_each_element(unit, constant));
    return true;
  }
  return false;
}

// 215745: where the vector unit compares uniform values for both a select and a branch, the select loses its condition.
static bool separate_branch(Unit *unit, Value comparison) {
  Value operand = LLVMGetOperand(comparison, 0);
  Type type = LLVMTypeOf(operand);
  bool is_ordering = LLVMIsAICmpInst(comparison) && LLVMGetICmpPredicate(comparison) > LLVMIntNE;
  if (!(is_ordering && type == unit->i64) && type != unit->f32 && type != unit->f64) return false;
  ValueList users = users_of(unit, comparison);
  bool changed = false, selects = false;
  for (size_t i = 0; i < users.count; i++)
    selects |= LLVMIsASelectInst(users.items[i]) || LLVMIsACastInst(users.items[i]);
  for (size_t i = 0; selects && i < users.count; i++) {
    if (!is_conditional_branch(users.items[i])) continue;
    build_before(unit, users.items[i]);
    Value copy = LLVMInstructionClone(comparison);
    LLVMSetOperand(copy, 0, build_opaque_copy(unit, operand));
    LLVMInsertIntoBuilder(unit->builder, copy);
    LLVMSetCondition(users.items[i], copy);
    changed = true;
  }
  return changed;
}

bool prevent_wrong_combines(Unit *unit, Value value) {
  if (!LLVMIsACmpInst(value)) {
    // Such an operation becomes a modifier of an operand, though the operand is one element and it has two. That
    // crashes.
    bool changed = changes_signs_of_vector(value) && hide_from(unit, value, takes_sign_modifiers, 1);
    changed |= separate_integer(unit, value);
    return (unit->gpu->family == GPU_CDNA4 && element_width(value) > 1 && element_width(value) <= 64 &&
            separate_on_cdna4(unit, value)) ||
           changed;
  }
  bool changed = LLVMIsAFCmpInst(value) && separate_constant(unit, value);
  return (gpu_is_cdna(unit->gpu) && separate_branch(unit, value)) || changed;
}
