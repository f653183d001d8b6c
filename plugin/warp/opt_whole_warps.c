// Programs take threadIdx.x % 32 for the lane and threadIdx.x / 32 for the warp. That is true when blockDim.x is a
// multiple of 32, as it nearly always is, but the compiler can't know. So a kernel that uses warps gets a second copy
// in which it is true, and picks one at its start. The copy stays a function of its own until LLVM is done with both,
// or their common ends would be merged again.
#include "plugin/analysis/lanes.h"
#include "plugin/analysis/primitives.h"
#include "plugin/ir/builder.h"
#include "plugin/ir/diagnostics.h"
#include "plugin/llvm/functions.h"
#include "plugin/llvm/instructions.h"
#include "plugin/passes.h"
#include <llvm-c/Comdat.h>

// A copy doubles the back end's work, and in a large kernel the gain is a small share.
enum { LARGEST_KERNEL = 2500, DEEPEST_INDEX = 6, HIDDEN_BLOCK_WIDTH = 12, WARP_BITS = 5 };

static bool is_block_width(Unit *unit, Value value) {
  int64_t offset;
  return LLVMIsALoadInst(value) && LLVMTypeOf(value) == unit->i16 &&
         is_call_to(llvm_strip_offsets(unit->module, LLVMGetOperand(value, 0), &offset),
                    "llvm.amdgcn.implicitarg.ptr") &&
         offset == HIDDEN_BLOCK_WIDTH;
}

static bool is_multiple_of_warp(Unit *unit, Value value, int depth) {
  uint64_t constant;
  if (is_constant(value, &constant)) return constant % WARP_SIZE == 0;
  if (!LLVMIsAInstruction(value) || depth == 0) return false;
  if (is_block_width(unit, value)) return true;
  LLVMOpcode opcode = LLVMGetInstructionOpcode(value);
  bool is_cast = opcode == LLVMZExt || opcode == LLVMSExt;
  if (!is_cast && !LLVMIsABinaryOperator(value)) return false;
  bool left = is_multiple_of_warp(unit, LLVMGetOperand(value, 0), depth - 1);
  if (is_cast) return left;
  if (opcode == LLVMShl) return left || (is_constant(LLVMGetOperand(value, 1), &constant) && constant >= WARP_BITS);
  bool right = is_multiple_of_warp(unit, LLVMGetOperand(value, 1), depth - 1);
  if (opcode == LLVMMul || opcode == LLVMAnd) return left || right;
  return (opcode == LLVMAdd || opcode == LLVMSub || opcode == LLVMOr) && left && right;
}

// If `value` is threadIdx.x plus a multiple of 32, the operand through which threadIdx.x comes. Else -1.
static int thread_operand(Unit *unit, Value value, int depth);

static bool counts_lanes(Unit *unit, Value value, int depth) {
  return is_thread_x(value) || thread_operand(unit, value, depth) >= 0;
}

static int thread_operand(Unit *unit, Value value, int depth) {
  LLVMOpcode opcode = LLVMIsAInstruction(value) && depth ? LLVMGetInstructionOpcode(value) : 0;
  if (opcode == LLVMZExt || opcode == LLVMSExt) return counts_lanes(unit, LLVMGetOperand(value, 0), depth - 1) ? 0 : -1;
  for (int side = 0; side < 2 && (opcode == LLVMAdd || opcode == LLVMOr); side++)
    if (counts_lanes(unit, LLVMGetOperand(value, side), depth - 1) &&
        is_multiple_of_warp(unit, LLVMGetOperand(value, !side), DEEPEST_INDEX))
      return side;
  return -1;
}

// What such a value is in the warp's first lane.
static Value build_in_first_lane(Unit *unit, Value value, Value first_thread) {
  if (is_thread_x(value)) return first_thread;
  int side = thread_operand(unit, value, DEEPEST_INDEX);
  Value inner = build_in_first_lane(unit, LLVMGetOperand(value, side), first_thread);
  LLVMOpcode opcode = LLVMGetInstructionOpcode(value);
  return LLVMIsACastInst(value) ? LLVMBuildCast(unit->builder, opcode, inner, LLVMTypeOf(value), "")
                                : build_binary(unit, opcode, inner, LLVMGetOperand(value, !side));
}

// Whether the low five bits of its first operand make no difference to an instruction.
static bool ignores_lane(Value instruction) {
  uint64_t constant;
  if (LLVMGetNumOperands(instruction) != 2 || !is_constant(LLVMGetOperand(instruction, 1), &constant)) return false;
  switch (LLVMGetInstructionOpcode(instruction)) {
  case LLVMLShr:
  case LLVMAShr: return constant >= WARP_BITS;
  case LLVMUDiv:
  case LLVMAnd: return constant % WARP_SIZE == 0;
  case LLVMICmp: {
    LLVMIntPredicate predicate = LLVMGetICmpPredicate(instruction);
    if (predicate == LLVMIntULT || predicate == LLVMIntSLT) return constant % WARP_SIZE == 0;
    return (predicate == LLVMIntUGT || predicate == LLVMIntSGT) && constant % WARP_SIZE == WARP_SIZE - 1;
  }
  default: return false;
  }
}

static bool keeps_only_lane(Value instruction) {
  uint64_t mask;
  return LLVMGetInstructionOpcode(instruction) == LLVMAnd && is_constant(LLVMGetOperand(instruction, 1), &mask) &&
         mask < WARP_SIZE;
}

// On wave32 the value moves to a scalar register, and with it the addresses and branches that depend on it.
static Value build_warp_uniform(Unit *unit, Value value) {
  if (unit->gpu->wave_size == WARP_SIZE)
    return build_intrinsic(unit, "llvm.amdgcn.readfirstlane", unit->i32, VALUES(value));
  mark_warp_uniform(unit, value);
  return value;
}

static void use_whole_warps(Unit *unit, Value copy) {
  ValueList instructions = instructions_of(unit, copy);
  build_at_start(unit, copy);
  Value thread = build_intrinsic(unit, "llvm.amdgcn.workitem.id.x", NULL, NO_VALUES);
  bool is_wave = unit->gpu->wave_size == WARP_SIZE;
  Value first_thread =
      build_binary_const(unit, LLVMAnd, is_wave ? build_warp_uniform(unit, thread) : thread, -(uint64_t)WARP_SIZE);
  mark_warp_uniform(unit, first_thread);
  Value row = build_warp_uniform(unit, build_intrinsic(unit, "llvm.amdgcn.workitem.id.y", NULL, NO_VALUES));
  Value layer = build_warp_uniform(unit, build_intrinsic(unit, "llvm.amdgcn.workitem.id.z", NULL, NO_VALUES));
  for (size_t i = 0; i < instructions.count; i++) {
    Value instruction = instructions.items[i];
    build_before(unit, instruction);
    if (primitive_of(instruction) == PRIMITIVE_LANE) {
      replace_instruction(instruction, build_binary_const(unit, LLVMAnd, thread, WARP_SIZE - 1));
    } else if (is_call_to(instruction, "llvm.amdgcn.workitem.id.y") ||
               is_call_to(instruction, "llvm.amdgcn.workitem.id.z")) {
      replace_instruction(instruction, is_call_to(instruction, "llvm.amdgcn.workitem.id.y") ? row : layer);
    } else if ((ignores_lane(instruction) || keeps_only_lane(instruction)) &&
               counts_lanes(unit, LLVMGetOperand(instruction, 0), DEEPEST_INDEX)) {
      Value index = LLVMGetOperand(instruction, 0);
      LLVMSetOperand(instruction, 0,
                     ignores_lane(instruction) ? build_in_first_lane(unit, index, first_thread)
                                               : build_resize(unit, thread, LLVMTypeOf(index)));
    }
  }
  llvm_run_passes(unit->host, copy, "dce");
}

static bool is_worth_a_copy(Unit *unit, Value kernel) {
  ValueList instructions = instructions_of(unit, kernel);
  Value warp_operation = NULL;
  bool splits_index = false;
  for (size_t i = 0; i < instructions.count; i++) {
    Value instruction = instructions.items[i];
    if (PRIMITIVES[primitive_of(instruction)].waits == WAITS_FOR_WARP) warp_operation = instruction;
    bool picks_thread = LLVMIsAICmpInst(instruction) && is_thread_x(LLVMGetOperand(instruction, 0)) &&
                        LLVMIsAConstant(LLVMGetOperand(instruction, 1));
    splits_index |= picks_thread || ((ignores_lane(instruction) || keeps_only_lane(instruction)) &&
                                     counts_lanes(unit, LLVMGetOperand(instruction, 0), DEEPEST_INDEX));
  }
  if (!warp_operation || !splits_index) return false;
  if (instructions.count <= LARGEST_KERNEL) {
    report_remark(unit, warp_operation, "the kernel has a faster copy for blocks whose width is a multiple of 32");
    return true;
  }
  report_missed(unit, warp_operation,
                "the kernel is too large for a faster copy for blocks whose width is a multiple of 32");
  return false;
}

bool opt_whole_warps(Unit *unit, Value kernel) {
  if (!is_worth_a_copy(unit, kernel)) return false;
  Value copy = llvm_clone_function(kernel);
  LLVMSetLinkage(copy, LLVMExternalLinkage);
  LLVMSetComdat(copy, NULL);
  mark_whole_warps(unit, copy, kernel);
  use_whole_warps(unit, copy);
  return true;
}
