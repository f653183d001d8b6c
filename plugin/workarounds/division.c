// The back end divides in floats, or in fewer bits, when it knows the operands to be small, and it goes too far:
//  - floats are exact for dividends of 22 bits, not 24 (llvm-project 201186 and 202753);
//  - the lowest number of a narrow type over -1 no longer fits that type (203436 and 204469);
//  - an unsigned number with many leading ones is not small (196418).
// So we shorten a division where that is right, and elsewhere hide what is known of the dividend.
//
// Needed with LLVM: 20 21 22
// Reproducer: tests/passes/workarounds/expressions.cu gfx942 -O2
#include "plugin/ir/builder.h"
#include "plugin/llvm/analyses.h"
#include "plugin/passes.h"

enum { EXACT_IN_FLOATS = 22 };

static bool is_signed_division(Value division) {
  return LLVMGetInstructionOpcode(division) == LLVMSDiv || LLVMGetInstructionOpcode(division) == LLVMSRem;
}

static bool fits_32_bits(Unit *unit, Value dividend, Value divisor, bool is_signed) {
  if (!is_signed)
    return llvm_unsigned_bits(unit->host, dividend) <= 32 && llvm_unsigned_bits(unit->host, divisor) <= 32;
  bool may_be_minus_one = llvm_unsigned_bits(unit->host, divisor) > 31;
  return llvm_signed_bits(unit->host, divisor) <= 32 && llvm_signed_bits(unit->host, dividend) + may_be_minus_one <= 32;
}

bool guard_divisions(Unit *unit, Value division) {
  LLVMOpcode opcode = LLVMGetInstructionOpcode(division);
  bool is_signed = is_signed_division(division);
  if (!is_signed && opcode != LLVMUDiv && opcode != LLVMURem) return false;
  Value dividend = LLVMGetOperand(division, 0), divisor = LLVMGetOperand(division, 1);
  // A constant divisor becomes a product, except at -Oz.
  if (LLVMIsAConstant(divisor) && !has_attribute(function_of(division), "minsize")) return false;
  Type type = LLVMTypeOf(division);
  if (LLVMGetTypeKind(type) == LLVMVectorTypeKind) {
    build_before(unit, division);
    Value results = LLVMGetPoison(type);
    ValueList parts = {0};
    for (unsigned i = 0; i < LLVMGetVectorSize(type); i++) {
      Value left = LLVMBuildExtractElement(unit->builder, dividend, const_i32(unit, i), "");
      list_add(
          unit, &parts,
          build_binary(unit, opcode, left, LLVMBuildExtractElement(unit->builder, divisor, const_i32(unit, i), "")));
      results = LLVMBuildInsertElement(unit->builder, results, parts.items[i], const_i32(unit, i), "");
    }
    replace_instruction(division, results);
    for (size_t i = 0; i < parts.count; i++)
      if (LLVMIsAInstruction(parts.items[i])) guard_divisions(unit, parts.items[i]);
    return true;
  }
  unsigned width = LLVMGetIntTypeWidth(type);
  bool is_small =
      llvm_unsigned_bits(unit->host, dividend) <= EXACT_IN_FLOATS && llvm_unsigned_bits(unit->host, divisor) < width;
  if (width > 64 || (width <= EXACT_IN_FLOATS ? !is_signed : is_small)) return false;
  build_before(unit, division);
  Type working = width <= 32 || fits_32_bits(unit, dividend, divisor, is_signed) ? unit->i32 : unit->i64;
  dividend = build_opaque_copy(unit, LLVMBuildIntCast2(unit->builder, dividend, working, is_signed, ""));
  Value result =
      build_binary(unit, opcode, dividend, LLVMBuildIntCast2(unit->builder, divisor, working, is_signed, ""));
  replace_instruction(division, LLVMBuildIntCast2(unit->builder, result, type, is_signed, ""));
  return true;
}
