// The plain lowering of warp operations and barriers. It takes the threads that a call waits for to be at that call,
// which lower_progress has made true.
#include "plugin/analysis/primitives.h"
#include "plugin/ir/builder.h"
#include "plugin/ir/wave.h"
#include "plugin/passes.h"

static Value lane_in_warp(Unit *unit, Value wave_lane) {
  return build_binary_const(unit, LLVMAnd, wave_lane, WARP_SIZE - 1);
}

// 0, or 32 in the upper half of a wave of 64.
static Value first_lane_of_warp(Unit *unit, Value wave_lane) {
  return unit->gpu->wave_size == 64 ? build_binary_const(unit, LLVMAnd, wave_lane, WARP_SIZE) : const_i32(unit, 0);
}

static Value warp_ballot(Unit *unit, Value condition) {
  Value votes = build_wave_ballot(unit, condition);
  if (unit->gpu->wave_size == WARP_SIZE) return votes;
  Value shift = build_resize(unit, first_lane_of_warp(unit, build_wave_lane(unit)), unit->i64);
  return build_resize(unit, build_binary(unit, LLVMLShr, votes, shift), unit->i32);
}

static Value shuffle(Unit *unit, Value call, Primitive kind) {
  Value wave_lane = build_wave_lane(unit);
  Value source = build_shuffle_source(unit, kind, lane_in_warp(unit, wave_lane), LLVMGetOperand(call, SHUFFLE_OPERAND),
                                      LLVMGetOperand(call, SHUFFLE_CONTROL));
  source = build_binary(unit, LLVMOr, source, first_lane_of_warp(unit, wave_lane));
  Value address = build_binary_const(unit, LLVMShl, source, 2);
  return build_intrinsic(unit, "llvm.amdgcn.ds.bpermute", NULL, VALUES(address, LLVMGetOperand(call, SHUFFLE_VALUE)));
}

static Value barrier(Unit *unit, const char *scope, const char *intrinsic) {
  build_fence(unit, LLVMAtomicOrderingRelease, scope);
  build_intrinsic(unit, intrinsic, NULL, NO_VALUES);
  build_fence(unit, LLVMAtomicOrderingAcquire, scope);
  return NULL;
}

static Value lower_call(Unit *unit, Value call, Primitive primitive) {
  switch (primitive) {
  case PRIMITIVE_LANE: return lane_in_warp(unit, build_wave_lane(unit));
  case PRIMITIVE_ACTIVE_MASK: return warp_ballot(unit, LLVMConstAllOnes(unit->i1));
  case PRIMITIVE_BALLOT: {
    Value votes = warp_ballot(unit, build_compare_const(unit, LLVMIntNE, LLVMGetOperand(call, 1), 0));
    return build_binary(unit, LLVMAnd, votes, LLVMGetOperand(call, 0));
  }
  case PRIMITIVE_SYNC_WARP: return barrier(unit, "wavefront", "llvm.amdgcn.wave.barrier");
  case PRIMITIVE_SYNC_BLOCK: return barrier(unit, "workgroup", "llvm.amdgcn.s.barrier");
  default: return shuffle(unit, call, primitive);
  }
}

bool lower_warp(Unit *unit) {
  bool changed = false;
  for (Primitive primitive = NOT_PRIMITIVE + 1; primitive < PRIMITIVE_END; primitive++) {
    ValueList calls = calls_to(unit, PRIMITIVES[primitive].name);
    for (size_t i = 0; i < calls.count && !PRIMITIVES[primitive].is_composite; i++) {
      build_before(unit, calls.items[i]);
      replace_instruction(calls.items[i], lower_call(unit, calls.items[i], primitive));
      changed = true;
    }
  }
  return changed;
}
