// A thread's place in its block and grid, from the hardware's registers and the hidden kernel arguments.
#include "plugin/ir/builder.h"
#include "plugin/lower/hidden_arguments.h"
#include "plugin/passes.h"

// Offsets of the hidden arguments: AMDGPUUsage, "Code Object V5 Metadata".
enum { HIDDEN_BLOCK_COUNT = 0, HIDDEN_GROUP_SIZE = 12 };
enum { MAX_GRID_YZ = 65535 };

static Value thread_index(Unit *unit, unsigned axis) {
  return build_intrinsic(unit, unit_format(unit, "llvm.amdgcn.workitem.id.%c", "xyz"[axis]), NULL, NO_VALUES);
}

static Value block_size(Unit *unit, unsigned axis) {
  return load_hidden(unit, unit->i16, HIDDEN_GROUP_SIZE + 2 * axis, 1, 1024);
}

static Value workgroup_id(Unit *unit, unsigned axis) {
  Value id = build_intrinsic(unit, unit_format(unit, "llvm.amdgcn.workgroup.id.%c", "xyz"[axis]), NULL, NO_VALUES);
  set_range(unit, id, 0, (axis == 1 ? MAX_GRID_YZ : INT32_MAX) - 1);
  return id;
}

static Value workgroup_count(Unit *unit, unsigned axis) {
  return load_hidden(unit, unit->i32, HIDDEN_BLOCK_COUNT + 4 * axis, 1, axis == 1 ? MAX_GRID_YZ : INT32_MAX);
}

// The runtime dispatches a grid of 2^32 threads or more along x with x and z swapped, which makes it deeper than any
// CUDA grid. Undoing that takes a scalar load, a compare and a select.
static Value along_grid(Unit *unit, unsigned axis, Value (*read)(Unit *, unsigned)) {
  Value plain = read(unit, axis);
  if (axis == 1) return plain;
  Value swapped = read(unit, 2 - axis);
  Value is_swapped = build_compare_const(unit, LLVMIntUGT, workgroup_count(unit, 2), MAX_GRID_YZ);
  return build_select(unit, is_swapped, swapped, plain);
}

// On a GPU whose long grids are folded, unfold_grids corrects a block's place once LLVM has optimised its uses.
static Value block_index(Unit *unit, unsigned axis) {
  return gpu_has_short_grid_z(unit->gpu) ? workgroup_id(unit, axis) : along_grid(unit, axis, workgroup_id);
}

static Value grid_size(Unit *unit, unsigned axis) {
  if (!gpu_has_short_grid_z(unit->gpu) || axis == 1) return along_grid(unit, axis, workgroup_count);
  return axis ? build_unfolded_z(unit, workgroup_count(unit, 2)) : build_unfolded_width(unit);
}

static bool lower_query(Unit *unit, const char *name, Value (*build)(Unit *, unsigned)) {
  ValueList calls = calls_to(unit, name);
  for (size_t i = 0; i < calls.count; i++) {
    Value axis = LLVMGetOperand(calls.items[i], 0);
    uint64_t known;
    build_before(unit, calls.items[i]);
    bool fixed = is_constant(axis, &known) && known < 3;
    Value value = build(unit, fixed ? known : 0);
    for (unsigned other = 1; !fixed && other < 3; other++) {
      Value candidate = build(unit, other);
      value = build_select(unit, build_compare_const(unit, LLVMIntEQ, axis, other), candidate, value);
    }
    replace_instruction(calls.items[i], value);
  }
  return calls.count > 0;
}

bool lower_grid(Unit *unit) {
  bool changed = lower_query(unit, "__crosswarp_thread_index", thread_index);
  changed |= lower_query(unit, "__crosswarp_block_size", block_size);
  changed |= lower_query(unit, "__crosswarp_block_index", block_index);
  changed |= lower_query(unit, "__crosswarp_grid_size", grid_size);
  return changed;
}
