// A folded grid is described just before them: see launch_layout.h.
#include "plugin/lower/hidden_arguments.h"
#include "headers/crosswarp/runtime/layouts/launch_layout.h"
#include "plugin/ir/builder.h"

void set_range(Unit *unit, Value value, uint64_t low, uint64_t high) {
  LLVMMetadataRef bounds[] = {LLVMValueAsMetadata(LLVMConstInt(LLVMTypeOf(value), low, false)),
                              LLVMValueAsMetadata(LLVMConstInt(LLVMTypeOf(value), high + 1, false))};
  LLVMSetMetadata(value, metadata_kind(unit, "range"),
                  LLVMMetadataAsValue(unit->context, LLVMMDNodeInContext2(unit->context, bounds, 2)));
}

static Value load_at(Unit *unit, Type type, int64_t offset) {
  Value base = build_intrinsic(unit, "llvm.amdgcn.implicitarg.ptr", NULL, NO_VALUES);
  Value address = LLVMBuildGEP2(unit->builder, unit->i8, base, VALUES(const_i64(unit, offset)), "");
  Value value = LLVMBuildLoad2(unit->builder, type, address, "");
  set_mark(unit, value, "invariant.load");
  set_mark(unit, value, "noundef");
  return value;
}

Value load_bound(Unit *unit, unsigned allocation, size_t offset) {
  const size_t back =
      sizeof(struct __crosswarp_last_argument) + (allocation + 1) * sizeof(struct __crosswarp_allocation_bounds);
  return load_at(unit, unit->i64, (int64_t)offset - (int64_t)back);
}

Value load_hidden(Unit *unit, Type type, int64_t offset, uint64_t least, uint64_t largest) {
  Value value = load_at(unit, type, offset);
  set_range(unit, value, least, largest);
  return build_resize(unit, value, unit->i32);
}

Value load_last(Unit *unit, size_t offset, uint64_t least, uint64_t largest) {
  return load_hidden(unit, unit->i32, (int64_t)offset - (int64_t)sizeof(struct __crosswarp_last_argument), least,
                     largest);
}

Value part_mask(Unit *unit) {
  return load_last(unit, offsetof(struct __crosswarp_last_argument, part_mask), 0, UINT16_MAX);
}

Value build_unfolded_width(Unit *unit) {
  return load_last(unit, offsetof(struct __crosswarp_last_argument, grid_x), 1, INT32_MAX);
}

Value build_unfolded_z(Unit *unit, Value z) {
  return build_binary(unit, LLVMLShr, z, build_intrinsic(unit, "llvm.ctpop", unit->i32, VALUES(part_mask(unit))));
}
