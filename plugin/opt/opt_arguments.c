// Loads a kernel's arguments and its launch's sizes together, at its start.
//
// LLVM sinks each load to its first use, where the wave then waits a whole trip to memory for it. Loads that stand
// together merge, and share one wait.
#include "headers/crosswarp/runtime/layouts/launch_layout.h"
#include "plugin/ir/builder.h"
#include "plugin/ir/diagnostics.h"
#include "plugin/llvm/code_motion.h"
#include "plugin/llvm/instructions.h"
#include "plugin/passes.h"
#include <llvm-c/Target.h>

// Each word holds a scalar register from the start. Beyond this, they could crowd out others.
enum { MOST_BYTES = 96 };
// The sizes of the grid and the block come first among the hidden arguments, and those of a folded grid just before.
enum { SIZES_START = -(int)sizeof(struct __crosswarp_last_argument), SIZES_END = 18 };
static const char HIDDEN_ARGUMENTS[] = "llvm.amdgcn.implicitarg.ptr";

static bool is_size_load(Unit *unit, Value instruction, int64_t *offset) {
  if (!LLVMIsALoadInst(instruction) || LLVMGetVolatile(instruction)) return false;
  Value base = llvm_strip_offsets(unit->module, LLVMGetOperand(instruction, 0), offset);
  return is_call_to(base, HIDDEN_ARGUMENTS) && *offset >= SIZES_START && *offset < SIZES_END;
}

// A use that makes no code, and that no pass moves.
static void pin(Unit *unit, Value value) {
  Value use = build_intrinsic(unit, "llvm.fake.use", NULL, VALUES(value));
  if (LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMPointerTypeKind) mark_not_captured(unit, use);
}

static void hoist_sizes(Unit *unit, Value kernel, ValueList *pinned) {
  Value all_loads[SIZES_END - SIZES_START] = {0}, *loads = all_loads - SIZES_START;
  ValueList instructions = instructions_of(unit, kernel);
  for (size_t i = 0; i < instructions.count; i++) {
    int64_t offset;
    Value load = instructions.items[i];
    if (!is_size_load(unit, load, &offset)) continue;
    if (!loads[offset]) {
      build_at_start(unit, kernel);
      Value base = build_intrinsic(unit, HIDDEN_ARGUMENTS, NULL, NO_VALUES);
      Value address = LLVMBuildGEP2(unit->builder, unit->i8, base, VALUES(const_i64(unit, offset)), "");
      loads[offset] = LLVMInstructionClone(load);
      LLVMSetOperand(loads[offset], 0, address);
      LLVMInsertIntoBuilder(unit->builder, loads[offset]);
      bool is_short = LLVMTypeOf(load) == unit->i16;
      list_add(unit, pinned, is_short ? build_resize(unit, loads[offset], unit->i32) : loads[offset]);
    }
    if (LLVMTypeOf(load) == LLVMTypeOf(loads[offset])) replace_instruction(load, loads[offset]);
  }
}

// A grid that may be turned has each of its sizes chosen by one test. Beyond this block the test would be made again.
static void pin_grid_choices(Unit *unit, Value kernel, ValueList *pinned) {
  const size_t sizes = pinned->count;
  for (size_t i = 0; i < sizes; i++) {
    const ValueList tests = users_of(unit, pinned->items[i]);
    for (size_t j = 0; j < tests.count; j++) {
      Value test = LLVMIsAICmpInst(tests.items[j]);
      if (!test || LLVMGetInstructionParent(test) != LLVMGetEntryBasicBlock(kernel)) continue;
      const ValueList choices = users_of(unit, test);
      for (size_t k = 0; k < choices.count; k++) {
        Value choice = LLVMIsASelectInst(choices.items[k]);
        if (!choice || !list_has(pinned, LLVMGetOperand(choice, 1)) || !list_has(pinned, LLVMGetOperand(choice, 2)))
          continue;
        llvm_move_after(choice, test);
        list_add(unit, pinned, choice);
      }
    }
  }
}

static bool fills_registers(Unit *unit, Type type) {
  return type == unit->i32 || type == unit->i64 || type == unit->f32 || type == unit->f64 ||
         type == pointer_type(unit, SPACE_GLOBAL);
}

bool opt_arguments(Unit *unit, Value kernel) {
  if (LLVMCountBasicBlocks(kernel) == 1) return false;
  ValueList pinned = {0};
  uint64_t bytes = 0;
  for (Value argument = LLVMGetFirstParam(kernel); argument; argument = LLVMGetNextParam(argument)) {
    if (!LLVMGetFirstUse(argument) || !fills_registers(unit, LLVMTypeOf(argument))) continue;
    bytes += LLVMABISizeOfType(LLVMGetModuleDataLayout(unit->module), LLVMTypeOf(argument));
    list_add(unit, &pinned, argument);
  }
  if (bytes > MOST_BYTES) {
    report_missed(unit, kernel, "arguments are loaded as they are needed: they take more than %d bytes", MOST_BYTES);
    return false;
  }
  ValueList sizes = {0};
  hoist_sizes(unit, kernel, &sizes);
  pin_grid_choices(unit, kernel, &sizes);
  for (size_t i = 0; i < sizes.count; i++) list_add(unit, &pinned, sizes.items[i]);
  build_before(unit, LLVMGetBasicBlockTerminator(LLVMGetEntryBasicBlock(kernel)));
  for (size_t i = 0; i < pinned.count; i++) pin(unit, pinned.items[i]);
  if (pinned.count) report_remark(unit, kernel, "%zu arguments and sizes are loaded together", pinned.count);
  return pinned.count > 0;
}

// The back end would merge the loads of blockDim.y and blockDim.z into one that is misaligned, and so not scalar.
bool align_block_sizes(Unit *unit, Value load) {
  enum { BLOCK_HEIGHT = 14 };
  int64_t offset;
  if (!is_size_load(unit, load, &offset) || offset != BLOCK_HEIGHT || LLVMTypeOf(load) != unit->i16) return false;
  build_before(unit, load);
  Value address = LLVMBuildGEP2(unit->builder, unit->i8, LLVMGetOperand(load, 0), VALUES(const_i64(unit, -2)), "");
  Value both = LLVMBuildLoad2(unit->builder, unit->i32, address, "");
  set_mark(unit, both, "invariant.load");
  replace_instruction(load, build_resize(unit, build_binary_const(unit, LLVMLShr, both, 16), unit->i16));
  return true;
}

// Early enough for LLVM to remove the branches that it made to load a size on each path.
bool merge_launch_sizes(Unit *unit, Value kernel) {
  ValueList sizes = {0};
  hoist_sizes(unit, kernel, &sizes);
  return sizes.count > 0;
}
