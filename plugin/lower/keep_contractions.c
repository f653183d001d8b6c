// Takes apart the vectors that keep a product from its sum.
//
// nvcc contracts the two into an FMA. The SLP vectoriser may pack the products and leave their sums single, or the
// reverse. They are then rounded apart, and take more instructions.
#include "plugin/ir/formula.h"
#include "plugin/passes.h"

enum { MOST_LANES = 64 };

static bool contracts(Value value, LLVMOpcode opcode) {
  return opcode_of(value) == opcode && LLVMGetFastMathFlags(value) & LLVMFastMathAllowContract;
}

static bool is_sum(Value value) { return contracts(value, LLVMFAdd) || contracts(value, LLVMFSub); }

static Value only_user(Value value) {
  LLVMUseRef use = LLVMGetFirstUse(value);
  return use && !LLVMGetNextUse(use) ? LLVMGetUser(use) : NULL;
}

static bool feeds_single_sums(Value product) {
  for (LLVMUseRef use = LLVMGetFirstUse(product); use; use = LLVMGetNextUse(use)) {
    Value lane = LLVMIsAExtractElementInst(LLVMGetUser(use));
    if (!lane || !only_user(lane) || !is_sum(only_user(lane))) return false;
  }
  return true;
}

static bool holds_single_products(Value vector) {
  bool has_product = false;
  for (; LLVMIsAInsertElementInst(vector) && only_user(vector); vector = LLVMGetOperand(vector, 0)) {
    if (!contracts(LLVMGetOperand(vector, 1), LLVMFMul) || !only_user(LLVMGetOperand(vector, 1))) return false;
    has_product = true;
  }
  return has_product && LLVMIsAUndefValue(vector);
}

static bool is_split(Value operation) {
  if (contracts(operation, LLVMFMul)) return feeds_single_sums(operation);
  if (!is_sum(operation)) return false;
  Value left = LLVMGetOperand(operation, 0), right = LLVMGetOperand(operation, 1);
  return !contracts(left, LLVMFMul) && !contracts(right, LLVMFMul) &&
         (holds_single_products(left) || holds_single_products(right));
}

bool keep_contractions(Unit *unit, Value function) {
  const ValueList instructions = instructions_of(unit, function);
  bool changed = false;
  for (size_t i = 0; i < instructions.count; i++) {
    Value operation = instructions.items[i], lanes[MOST_LANES];
    const unsigned count = lane_count(LLVMTypeOf(operation));
    if (count < 2 || count > MOST_LANES || !is_split(operation)) continue;
    build_before(unit, operation);
    for (unsigned lane = 0; lane < count; lane++) {
      Value left = lane_of(unit, LLVMGetOperand(operation, 0), lane);
      lanes[lane] = build_binary(unit, opcode_of(operation), left, lane_of(unit, LLVMGetOperand(operation, 1), lane));
      if (LLVMIsAInstruction(lanes[lane])) LLVMSetFastMathFlags(lanes[lane], LLVMGetFastMathFlags(operation));
    }
    replace_instruction(operation, join_lanes(unit, lanes, count));
    changed = true;
  }
  if (changed) llvm_run_passes(unit->host, function, "instsimplify,dce");
  return changed;
}
