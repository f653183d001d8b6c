// Lane numbers and masks of a wave.
#include "plugin/ir/wave.h"
#include "plugin/ir/builder.h"

Type wave_mask_type(Unit *unit) { return LLVMIntTypeInContext(unit->context, unit->gpu->wave_size); }

Value build_wave_lane(Unit *unit) {
  Value all = const_i32(unit, UINT32_MAX);
  Value lane = build_intrinsic(unit, "llvm.amdgcn.mbcnt.lo", NULL, VALUES(all, const_i32(unit, 0)));
  if (unit->gpu->wave_size == 64) lane = build_intrinsic(unit, "llvm.amdgcn.mbcnt.hi", NULL, VALUES(all, lane));
  return lane;
}

Value build_wave_ballot(Unit *unit, Value condition) {
  return build_intrinsic(unit, "llvm.amdgcn.ballot", wave_mask_type(unit), VALUES(condition));
}

Value build_any_lane(Unit *unit, Value condition) {
  return build_compare_const(unit, LLVMIntNE, build_wave_ballot(unit, condition), 0);
}

Value build_in_lanes(Unit *unit, uint32_t lanes) {
  Value mask = build_resize(unit, const_i64(unit, (uint64_t)lanes << WARP_SIZE | lanes), wave_mask_type(unit));
  return build_intrinsic(unit, "llvm.amdgcn.inverse.ballot", wave_mask_type(unit), VALUES(mask));
}
