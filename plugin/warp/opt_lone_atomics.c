// Where a wave's lanes all update one address, the back end adds code to combine them into one atomic. After
// `if (lane == 0)` there is nothing to combine, and that code is pure cost.
#include "plugin/builder.h"
#include "plugin/diagnostics.h"
#include "plugin/options.h"
#include "plugin/passes.h"
#include "plugin/warp/lanes.h"

static const char LONE[] = "crosswarp.lone";

bool find_lone_atomics(Unit *unit) {
  bool changed = false;
  ValueList functions = defined_functions(unit);
  for (size_t f = 0; f < functions.count && unit->optimising; f++) {
    if (!option_is_on(unit, functions.items[f], OPTION_LONE_ATOMICS)) continue;
    ValueList instructions = instructions_of(unit, functions.items[f]);
    Flow flow = {0};
    const uint32_t *running = NULL;
    for (size_t i = 0; i < instructions.count; i++) {
      Value atomic = LLVMIsAAtomicRMWInst(instructions.items[i]);
      if (!atomic) continue;
      if (!running) {
        flow = flow_of(unit, functions.items[f]);
        running = find_running_lanes(unit, &flow);
      }
      if (node_of(&flow, atomic) == NOT_FOUND || __builtin_popcount(running[node_of(&flow, atomic)]) != 1) continue;
      report_remark(unit, atomic, "only one lane of a warp runs this atomic, so lanes are not combined");
      set_mark(unit, atomic, LONE);
      changed = true;
    }
  }
  return changed;
}

// The back end leaves an atomic alone if its address seems to differ among lanes. This offset is 0 in all of them.
bool opt_lone_atomics(Unit *unit) {
  bool changed = false;
  unsigned lone = metadata_kind(unit, LONE);
  ValueList functions = defined_functions(unit);
  for (size_t f = 0; f < functions.count; f++) {
    ValueList instructions = instructions_of(unit, functions.items[f]), atomics = {0};
    for (size_t i = 0; i < instructions.count; i++)
      if (LLVMIsAAtomicRMWInst(instructions.items[i]) && LLVMGetMetadata(instructions.items[i], lone))
        list_add(unit, &atomics, instructions.items[i]);
    atomics = llvm_with_uniform_operand(unit, &atomics, 0);
    for (size_t i = 0; i < atomics.count; i++) {
      build_before(unit, atomics.items[i]);
      Value zero = build_intrinsic(unit, "llvm.amdgcn.mbcnt.lo", NULL, VALUES(const_i32(unit, 0), const_i32(unit, 0)));
      Value address = LLVMBuildGEP2(unit->builder, unit->i8, LLVMGetOperand(atomics.items[i], 0),
                                    VALUES(build_resize(unit, zero, unit->i64)), "");
      LLVMSetOperand(atomics.items[i], 0, address);
      changed = true;
    }
  }
  return changed;
}
