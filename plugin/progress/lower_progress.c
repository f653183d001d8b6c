// Forward progress. With the independent thread scheduling of Volta and later, any thread may wait for any other. AMD's
// lanes run in lockstep, and can't wait for lanes of their own wave. This pass finds the kernels in which that could
// matter and gives them a scheduler. The others stay as they are.
#include "plugin/analysis/lanes.h"
#include "plugin/analysis/reconvergence.h"
#include "plugin/ir/builder.h"
#include "plugin/ir/diagnostics.h"
#include "plugin/ir/kernels.h"
#include "plugin/ir/options.h"
#include "plugin/llvm/instructions.h"
#include "plugin/passes.h"
#include "plugin/progress/calls.h"
#include "plugin/progress/hazards.h"
#include "plugin/progress/merge_barriers.h"
#include "plugin/progress/scheduler.h"

static const char *describe(Value hazard) {
  if (is_waiting_call(hazard)) return "this call waits, and is recursive or too large to follow";
  switch (PRIMITIVES[primitive_of(hazard)].waits) {
  case WAITS_FOR_BLOCK: return "threads of one wave may reach this barrier at different times";
  case WAITS_FOR_WARP: return "threads of one warp may reach this operation at different times";
  default: return "this loop may wait for another thread of its wave";
  }
}

// The wait that still needs a scheduler once barriers are merged, or NULL.
static Value lasting_hazard(Unit *unit, Value kernel) {
  // Each merge costs a whole analysis. Past these, the scheduler is the cheaper way.
  enum { MOST_MERGES = 32 };
  int merges = unit->optimising && option_is_on(unit, kernel, OPTION_MERGE_BARRIERS) ? MOST_MERGES : 0;
  for (;; merges--) {
    Cfg cfg = cfg_of(unit, kernel);
    Hazard hazard = find_hazard(unit, &cfg, find_spin_loops(unit, &cfg));
    bool is_barrier = hazard.wait && primitive_of(hazard.wait) == PRIMITIVE_SYNC_BLOCK;
    if (!merges || !is_barrier || !merge_barriers(unit, &cfg, hazard.branch)) return hazard.wait;
  }
}

// LLVM removes a loop's header that only leads into an inner loop. Lanes would then no longer reconverge between the
// two.
static void keep_headers(Unit *unit, Value kernel) {
  Cfg cfg = cfg_of(unit, kernel);
  for (int header = 0; header < cfg.count; header++) {
    bool waits = false, has_inner_loop = false;
    for (int node = header; loop_contains(&cfg, header, node); node++) {
      has_inner_loop |= node > header && cfg.nodes[node].loop_end != NO_LOOP;
      for (Value at = LLVMGetFirstInstruction(cfg.nodes[node].block); at && !waits; at = LLVMGetNextInstruction(at))
        waits = wait_at(at) != NOT_PRIMITIVE;
    }
    if (!waits || !has_inner_loop) continue;
    bool stays = false;
    for (Value at = LLVMGetFirstInstruction(cfg.nodes[header].block); at; at = LLVMGetNextInstruction(at))
      stays |= wait_at(at) || (llvm_may_write_memory(at) && !llvm_is_marker(at));
    build_before(unit, LLVMGetBasicBlockTerminator(cfg.nodes[header].block));
    if (!stays) build_intrinsic(unit, "llvm.amdgcn.wave.barrier", NULL, NO_VALUES); // Makes no code.
  }
}

static Value first_waiting_call(Unit *unit, Value kernel) {
  ValueList instructions = instructions_of(unit, kernel);
  for (size_t i = 0; i < instructions.count; i++)
    if (is_waiting_call(instructions.items[i])) return instructions.items[i];
  return NULL;
}

static void lower_kernel(Unit *unit, Value kernel) {
  bool is_inlined = inline_waits(unit, kernel);
  put_in_registers(unit, kernel);
  make_loops_reducible(unit, kernel);
  Value hazard = is_inlined ? lasting_hazard(unit, kernel) : first_waiting_call(unit, kernel);
  const char *name = demangle(unit, name_in_source(unit, kernel));
  if (!hazard || !option_is_on(unit, kernel, OPTION_INDEPENDENT_THREADS)) {
    if (hazard)
      report_missed(unit, hazard, "'%s' runs in lockstep because independent-threads is off, though %s", name,
                    describe(hazard));
    if (unit->optimising) keep_headers(unit, kernel);
    return;
  }
  report_remark(unit, hazard, "'%s' schedules its threads independently: %s", name, describe(hazard));
  report_slow_path(unit, hazard, unit_format(unit, "its threads are scheduled independently, as %s", describe(hazard)));
  if (!is_inlined) embed_waits(unit, kernel);
  // With a block of its own before each loop, a loop that does not wait stays inside one segment.
  llvm_run_passes(unit->host, kernel, "unreachableblockelim,loop-simplify");
  Cfg cfg = cfg_of(unit, kernel);
  // Embedded calls make loops that the program does not have, in which its own can't be told.
  schedule_threads(unit, &cfg, (is_inlined ? find_spin_loops : find_polling_loops)(unit, &cfg));
}

bool lower_progress(Unit *unit) {
  if (!summarise_calls(unit)) return true;
  for (const Kernel *kernel = kernels_of(unit); kernel; kernel = kernel->next)
    if (waits_inside(kernel->function)) lower_kernel(unit, kernel->function);
  llvm_run_passes(unit->host, NULL, "globaldce");
  return true;
}
