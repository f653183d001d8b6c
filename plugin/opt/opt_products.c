// Takes the low and the high half of a 32-bit product from one multiplication.
//
// Multi-word arithmetic asks for them apart: a * b and __umulhi(a, b), or PTX's mad.lo and mad.hi. Each would be a slow
// instruction, where v_mad_u64_u32 gives both.
#include "plugin/ir/builder.h"
#include "plugin/ir/diagnostics.h"
#include "plugin/passes.h"

// Keeps the search linear, and the high half from holding a register for long.
enum { REACH = 256 };

static bool is_product(Value instruction, Type type) {
  return LLVMGetInstructionOpcode(instruction) == LLVMMul && LLVMTypeOf(instruction) == type;
}

// Whether `wide` is `narrow`, extended.
static bool extends(Value wide, Value narrow) {
  if (LLVMIsAConstantInt(wide) && LLVMIsAConstantInt(narrow))
    return LLVMConstIntGetZExtValue(wide) == LLVMConstIntGetZExtValue(narrow);
  return (LLVMIsAZExtInst(wide) || LLVMIsASExtInst(wide)) && LLVMGetOperand(wide, 0) == narrow;
}

static bool is_whole_of(Unit *unit, Value whole, Value low) {
  if (!is_product(whole, unit->i64)) return false;
  for (unsigned i = 0; i < 2; i++)
    if (extends(LLVMGetOperand(whole, i), LLVMGetOperand(low, 0)) &&
        extends(LLVMGetOperand(whole, 1 - i), LLVMGetOperand(low, 1)))
      return true;
  return false;
}

static Value find_whole(Unit *unit, Value low, Value (*step)(Value)) {
  Value other = step(low);
  for (unsigned i = 0; other && i < REACH; i++, other = step(other))
    if (is_whole_of(unit, other, low)) return other;
  return NULL;
}

// Builds `whole` again where the builder stands. It may overflow there, so it takes none of the old one's promises.
static Value build_again(Unit *unit, Value whole) {
  Value factors[2];
  for (unsigned i = 0; i < 2; i++) {
    Value factor = LLVMGetOperand(whole, i);
    factors[i] = LLVMIsAConstant(factor) ? factor
                                         : LLVMBuildCast(unit->builder, LLVMGetInstructionOpcode(factor),
                                                         LLVMGetOperand(factor, 0), unit->i64, "");
  }
  return build_binary(unit, LLVMMul, factors[0], factors[1]);
}

bool opt_products(Unit *unit, Value low) {
  if (!is_product(low, unit->i32)) return false;
  Value whole = find_whole(unit, low, LLVMGetPreviousInstruction);
  if (!whole) whole = find_whole(unit, low, LLVMGetNextInstruction);
  if (!whole) return false;
  report_remark(unit, low, "one multiplication gives both halves of a product");
  // The back end merges the two, as they are in one block.
  build_before(unit, low);
  replace_instruction(low, build_resize(unit, build_again(unit, whole), unit->i32));
  return true;
}
