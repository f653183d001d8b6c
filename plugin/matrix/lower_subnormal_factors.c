// CDNA 2's matrix unit takes subnormal 16-bit factors as zero, where NVIDIA's takes them at their value. Its
// instruction for floats keeps them, and four of those make the same product in the same layout.
//
// So products are gathered in groups, and one test looks at all the factors of a group. If any is subnormal, the
// products are first added to the sums in floats, and the usual instructions then get zeros.
#include "plugin/ir/formula.h"
#include "plugin/ir/map.h"
#include "plugin/llvm/code_motion.h"
#include "plugin/llvm/functions.h"
#include "plugin/passes.h"

// The operands. Those from FIRST_CONTROL on rearrange lanes, and only AMD's own built-ins set them.
enum { A, B, SUMS, FIRST_CONTROL };
// All the factors of a group are in registers at once.
enum { MOST_FACTORS = 16, FACTOR_ELEMENTS = 4 };

typedef struct {
  ValueList products, factors;
  Map first_of_chain; // For each product, the place of the one whose sums come from outside the group.
} Group;

static bool flushes_factors(Value call) {
  if (!is_call_to(call, "llvm.amdgcn.mfma.f32.16x16x16f16") &&
      !is_call_to(call, "llvm.amdgcn.mfma.f32.16x16x16bf16.1k"))
    return false;
  for (unsigned i = FIRST_CONTROL; i < LLVMGetNumArgOperands(call); i++)
    if (!LLVMIsNull(LLVMGetOperand(call, i))) return false;
  return true;
}

// The instruction for bfloat16 takes integers.
static bool is_half(Unit *unit, Value factor) { return element_type(LLVMTypeOf(factor)) == unit->f16; }

// Doubling drops the sign, and the subtraction makes zero the largest. LLVM would make two instructions of a known 2.
static Value build_any_subnormal(Unit *unit, const ValueList *factors) {
  Type pair = LLVMVectorType(unit->i16, 2);
  Value two = reinterpret(unit, build_opaque_copy(unit, const_i32(unit, 0x20002)), pair), smallest = NULL;
  for (size_t i = 0; i < 2 * factors->count; i++) {
    Value word = lane_of(unit, reinterpret(unit, factors->items[i / 2], LLVMVectorType(unit->i32, 2)), i % 2);
    Value size = add(unit, mul(unit, reinterpret(unit, word, pair), two), like(two, -2));
    smallest = smallest ? least(unit, smallest, size, false) : size;
  }
  const unsigned least_normal = is_half(unit, factors->items[0]) ? 0x400 : 0x80;
  smallest = least(unit, lane_of(unit, smallest, 0), lane_of(unit, smallest, 1), false);
  Value is_subnormal = build_compare_const(unit, LLVMIntULT, smallest, 2 * least_normal - 2);
  return build_compare_const(unit, LLVMIntNE,
                             build_intrinsic(unit, "llvm.amdgcn.ballot", unit->i64, VALUES(is_subnormal)), 0);
}

// The empty statement keeps the conversions out of the usual path.
static Value build_floats(Unit *unit, Value factor) {
  Type floats = LLVMVectorType(unit->f32, FACTOR_ELEMENTS);
  factor = build_empty_asm(unit, LLVMTypeOf(factor), "=v,0", VALUES(factor));
  llvm_set_memory_use(factor, TOUCHES_HIDDEN_STATE);
  return is_half(unit, factor) ? LLVMBuildFPExt(unit->builder, factor, floats, "")
                               : reinterpret(unit, shift_left(unit, extend(unit, factor, 32, false), 16), floats);
}

// The sums are added last, since MFMAs of two kinds would have to wait for each other's.
static Value build_exact(Unit *unit, Value product, Value sums) {
  Value a = build_floats(unit, LLVMGetOperand(product, A)), b = build_floats(unit, LLVMGetOperand(product, B));
  Value zero = const_i32(unit, 0), exact = LLVMConstNull(LLVMTypeOf(sums));
  for (unsigned i = 0; i < FACTOR_ELEMENTS; i++) {
    Value left = lane_of(unit, a, i), right = lane_of(unit, b, i);
    exact =
        build_intrinsic(unit, "llvm.amdgcn.mfma.f32.16x16x4f32", NULL, VALUES(left, right, exact, zero, zero, zero));
  }
  return build_binary(unit, LLVMFAdd, sums, exact);
}

static Value build_either(Unit *unit, Value usual, Value rare, Block *from) {
  Value phi = LLVMBuildPhi(unit->builder, LLVMTypeOf(usual), "");
  LLVMAddIncoming(phi, (Value[]){usual, rare}, from, 2);
  return phi;
}

static void guard(Unit *unit, const Group *group) {
  const size_t count = group->products.count;
  Value *products = group->products.items, *sums = (Value *)unit_alloc(unit, count, sizeof(Value));
  for (size_t i = count; i-- > 1;) {
    Value previous = LLVMGetPreviousInstruction(products[i]);
    if (previous != products[i - 1]) llvm_move_after(products[i - 1], previous);
  }
  build_before(unit, products[0]);
  Value found = build_any_subnormal(unit, &group->factors);
  Block start = LLVMGetInstructionParent(products[0]), end = llvm_split_block(products[0]);
  Block from[] = {start, LLVMInsertBasicBlockInContext(unit->context, end, "")};
  LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(start));
  build_at_end(unit, start);
  build_rare_branch(unit, found, from[1], end);

  build_at_end(unit, from[1]);
  for (size_t i = 0; i < count; i++) {
    Value *chain = &sums[map_get(&group->first_of_chain, products[i])];
    *chain = build_exact(unit, products[i], *chain ? *chain : LLVMGetOperand(products[i], SUMS));
  }
  LLVMBuildBr(unit->builder, end);

  build_before(unit, products[0]);
  for (size_t i = 0; i < count; i++)
    if (sums[i])
      LLVMSetOperand(products[i], SUMS, build_either(unit, LLVMGetOperand(products[i], SUMS), sums[i], from));
  for (size_t i = 0; i < group->factors.count; i++) {
    Value factor = group->factors.items[i], phi = build_either(unit, factor, LLVMConstNull(LLVMTypeOf(factor)), from);
    for (size_t j = 0; j < count; j++) replace_operand(products[j], factor, phi);
  }
}

static bool has_one_use(Value value) { return !LLVMGetNextUse(LLVMGetFirstUse(value)); }

// Whether the group's products can be moved down past this instruction, or down to it if it is to join them.
static bool may_pass(const Group *group, Value instruction) {
  const bool is_product = flushes_factors(instruction);
  size_t factors = group->factors.count;
  for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
    Value operand = LLVMGetOperand(instruction, i);
    if (map_has(&group->first_of_chain, operand) && !(is_product && i == SUMS && has_one_use(operand))) return false;
    factors += is_product && i < SUMS && !list_has(&group->factors, operand);
  }
  if (is_product) return factors <= MOST_FACTORS && callee_of(instruction) == callee_of(group->products.items[0]);
  return !LLVMIsATerminatorInst(instruction);
}

static void join(Unit *unit, Group *group, Value product) {
  const int chain = map_get(&group->first_of_chain, LLVMGetOperand(product, SUMS));
  map_put(unit, &group->first_of_chain, product, chain == NOT_FOUND ? (int)group->products.count : chain);
  list_add(unit, &group->products, product);
  for (int i = A; i <= B; i++)
    if (!list_has(&group->factors, LLVMGetOperand(product, i)))
      list_add(unit, &group->factors, LLVMGetOperand(product, i));
}

bool lower_subnormal_factors(Unit *unit, Value function) {
  if (unit->gpu->family != GPU_CDNA2) return false;
  ValueList instructions = instructions_of(unit, function);
  Group group = {0};
  bool changed = false;
  for (size_t i = 0; i < instructions.count; i++) {
    if (group.products.count && !may_pass(&group, instructions.items[i])) {
      guard(unit, &group);
      group = (Group){0}, changed = true;
    }
    if (flushes_factors(instructions.items[i])) join(unit, &group, instructions.items[i]);
  }
  return changed;
}
