// RDNA 4 has only 16 bits for a block's place along z, so the runtime folds a grid of 2^32 threads or more along x, and
// says how in the kernel's last argument: see launch_layout.h. Other launches pay for one scalar test and its branch.
#include "headers/crosswarp/runtime/layouts/launch_layout.h"
#include "plugin/ir/builder.h"
#include "plugin/llvm/code_motion.h"
#include "plugin/llvm/functions.h"
#include "plugin/lower/hidden_arguments.h"
#include "plugin/passes.h"

static const char X[] = "llvm.amdgcn.workgroup.id.x", Z[] = "llvm.amdgcn.workgroup.id.z";

typedef struct {
  Value x, z;
} Place;

static Place dispatched_place(Unit *unit) {
  Value x = build_intrinsic(unit, X, NULL, NO_VALUES);
  return (Place){x, build_intrinsic(unit, Z, NULL, NO_VALUES)};
}

static Place unfolded_place(Unit *unit) {
  const Place dispatched = dispatched_place(unit);
  Value part = build_binary(unit, LLVMAnd, dispatched.z, part_mask(unit));
  Value blocks = load_last(unit, offsetof(struct __crosswarp_last_argument, part_blocks), 1, INT32_MAX);
  Value x = LLVMBuildNSWAdd(unit->builder, LLVMBuildNSWMul(unit->builder, part, blocks, ""), dispatched.x, "");
  return (Place){x, build_unfolded_z(unit, dispatched.z)};
}

// The last part of a folded grid may have more blocks than the grid has left. Those end at once.
static Place begin_kernel(Unit *unit, Value kernel) {
  build_at_start(unit, kernel);
  const Place plain = dispatched_place(unit);
  Value is_folded = build_compare_const(unit, LLVMIntNE, part_mask(unit), 0);
  Block entry = LLVMGetEntryBasicBlock(kernel), body = llvm_split_block(LLVMGetNextInstruction(is_folded));
  Block from[] = {entry, LLVMAppendBasicBlockInContext(unit->context, kernel, "")};
  Block folded = LLVMAppendBasicBlockInContext(unit->context, kernel, "");
  Block spare = LLVMAppendBasicBlockInContext(unit->context, kernel, "");
  LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(entry));
  build_at_end(unit, entry);
  move_variables_here(unit, body);
  build_rare_branch(unit, is_folded, folded, body);

  build_at_end(unit, folded);
  const Place unfolded = unfolded_place(unit);
  LLVMBuildCondBr(unit->builder, build_compare(unit, LLVMIntULT, unfolded.x, build_unfolded_width(unit)), from[1],
                  spare);
  build_at_end(unit, spare);
  // A return would make the back end treat the whole kernel as one side of this branch.
  llvm_set_memory_use(build_asm(unit, "s_endpgm", unit->void_type, "", NO_VALUES), TOUCHES_HIDDEN_STATE);
  LLVMBuildBr(unit->builder, from[1]);
  build_at_end(unit, from[1]);
  LLVMBuildBr(unit->builder, body);

  build_before(unit, LLVMGetFirstInstruction(body));
  Value x = LLVMBuildPhi(unit->builder, unit->i32, ""), z = LLVMBuildPhi(unit->builder, unit->i32, "");
  LLVMAddIncoming(x, (Value[]){plain.x, unfolded.x}, from, 2);
  LLVMAddIncoming(z, (Value[]){plain.z, unfolded.z}, from, 2);
  return (Place){x, z};
}

bool unfold_grids(Unit *unit, Value function) {
  if (!gpu_has_short_grid_z(unit->gpu)) return false;
  const ValueList instructions = instructions_of(unit, function);
  Place place = is_kernel(function) ? begin_kernel(unit, function) : (Place){0};
  for (size_t i = 0; i < instructions.count; i++) {
    const bool is_x = is_call_to(instructions.items[i], X);
    if (!is_x && !is_call_to(instructions.items[i], Z)) continue;
    if (!place.x) build_at_start(unit, function), place = unfolded_place(unit);
    replace_instruction(instructions.items[i], is_x ? place.x : place.z);
  }
  return true;
}
