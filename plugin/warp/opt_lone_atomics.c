// Where a wave's lanes all update one address, the back end adds code to combine them into one atomic. After
// `if (lane == 0)` there is nothing to combine, and that code is pure cost.
#include "plugin/analysis/lanes.h"
#include "plugin/ir/builder.h"
#include "plugin/ir/diagnostics.h"
#include "plugin/llvm/analyses.h"
#include "plugin/passes.h"

static const char LONE[] = "crosswarp.lone";

bool find_lone_atomics(Unit *unit, Value function) {
  ValueList instructions = instructions_of(unit, function);
  Cfg cfg = {0};
  const uint32_t *running = NULL;
  bool changed = false;
  for (size_t i = 0; i < instructions.count; i++) {
    Value atomic = LLVMIsAAtomicRMWInst(instructions.items[i]);
    if (!atomic) continue;
    if (!running) {
      cfg = cfg_of(unit, function);
      running = find_running_lanes(unit, &cfg);
    }
    if (node_of(&cfg, atomic) == NOT_FOUND || __builtin_popcount(running[node_of(&cfg, atomic)]) != 1) continue;
    report_remark(unit, atomic, "only one lane of a warp runs this atomic, so lanes are not combined");
    set_mark(unit, atomic, LONE);
    changed = true;
  }
  return changed;
}

// The back end leaves an atomic alone if its address seems to differ among lanes. This offset is 0 in all of them.
bool opt_lone_atomics(Unit *unit, Value function) {
  ValueList instructions = instructions_of(unit, function), atomics = {0};
  for (size_t i = 0; i < instructions.count; i++) {
    Value atomic = LLVMIsAAtomicRMWInst(instructions.items[i]);
    if (atomic && LLVMGetMetadata(atomic, metadata_kind(unit, LONE)) &&
        !llvm_is_divergent_operand(unit->host, atomic, 0))
      list_add(unit, &atomics, atomic);
  }
  for (size_t i = 0; i < atomics.count; i++) {
    build_before(unit, atomics.items[i]);
    Value zero = build_intrinsic(unit, "llvm.amdgcn.mbcnt.lo", NULL, VALUES(const_i32(unit, 0), const_i32(unit, 0)));
    Value address = LLVMBuildGEP2(unit->builder, unit->i8, LLVMGetOperand(atomics.items[i], 0),
                                  VALUES(build_resize(unit, zero, unit->i64)), "");
    LLVMSetOperand(atomics.items[i], 0, address);
  }
  return atomics.count > 0;
}
