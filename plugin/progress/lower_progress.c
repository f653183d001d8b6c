// Since Volta, any thread may wait for any other. AMD's lanes can't wait for lanes of their own wave. This pass finds
// the kernels in which that could matter and gives them a scheduler. The others stay as they are.
#include "plugin/diagnostics.h"
#include "plugin/options.h"
#include "plugin/passes.h"
#include "plugin/progress/hazards.h"
#include "plugin/progress/merge_barriers.h"
#include "plugin/progress/scheduler.h"
#include "plugin/progress/waits.h"
#include "plugin/warp/lanes.h"

typedef enum { IN_PROGRESS, RECURSIVE, NEVER_WAITS, MAY_WAIT } Summary;

// A wait is judged by the paths that lead to it, so its function is inlined up to the kernel.
static Summary gather_waits(Unit *unit, Map *summaries, Value function) {
  int known = map_get(summaries, function);
  if (known == IN_PROGRESS) map_put(unit, summaries, function, RECURSIVE);
  if (known != NOT_FOUND) return map_get(summaries, function);
  if (string_attribute(unit, function, RUNS_IN_LOCKSTEP)) return NEVER_WAITS;
  map_put(unit, summaries, function, IN_PROGRESS);
  bool may_wait = false;
  ValueList instructions = instructions_of(unit, function);
  for (size_t i = 0; i < instructions.count; i++) {
    Value instruction = instructions.items[i], callee = callee_of(instruction);
    may_wait |= wait_at(instruction) || polls_memory(instruction) || LLVMIsAFenceInst(instruction);
    if (!callee || LLVMIsDeclaration(callee) || gather_waits(unit, summaries, callee) != MAY_WAIT) continue;
    may_wait |= llvm_inline_call(instruction);
  }
  if (map_get(summaries, function) == IN_PROGRESS)
    map_put(unit, summaries, function, may_wait ? MAY_WAIT : NEVER_WAITS);
  return map_get(summaries, function);
}

static const char *describe(Value hazard) {
  switch (PRIMITIVES[primitive_of(hazard)].waits) {
  case WAITS_FOR_BLOCK: return "threads of one wave may reach this barrier apart";
  case WAITS_FOR_WARP: return "threads of one warp may reach this operation apart";
  default: return "this loop may wait for another thread of its wave";
  }
}

// A function that stays a call can schedule only the lanes that entered it.
static void warn_of_hidden_loops(Unit *unit, const Flow *flow, Value *spin_loops) {
  for (int node = 0; node < flow->count && LLVMGetFirstUse(flow->function) && !is_kernel(flow->function); node++) {
    if (!spin_loops[node]) continue;
    report_warning(
        unit, spin_loops[node],
        "this function is recursive or called through a pointer, so its waiting loop can't let "
        "threads outside it run and hangs if it waits for one of its own wave; call it directly from the kernel");
    return;
  }
}

// The wait that still needs a scheduler once barriers are merged, or NULL.
static Value lasting_hazard(Unit *unit, Flow flow, Value *spin_loops) {
  bool may_merge = unit->optimising && option_is_on(unit, flow.function, OPTION_MERGE_BARRIERS);
  for (;;) {
    Hazard hazard = find_hazard(unit, &flow, spin_loops);
    bool is_barrier = hazard.wait && primitive_of(hazard.wait) == PRIMITIVE_SYNC_BLOCK;
    if (!may_merge || !is_barrier || !merge_barriers(unit, &flow, hazard.branch)) return hazard.wait;
    flow = flow_of(unit, flow.function);
    spin_loops = find_spin_loops(unit, &flow);
  }
}

static void lower_function(Unit *unit, Value function) {
  // At -O0 every variable is in memory, where no analysis can follow it.
  remove_attribute(function, "optnone");
  if (!unit->optimising) llvm_run_passes(unit, function, "sroa,early-cse,simplifycfg");
  Flow flow = flow_of(unit, function);
  Value *spin_loops = find_spin_loops(unit, &flow);
  warn_of_hidden_loops(unit, &flow, spin_loops);
  Value hazard = lasting_hazard(unit, flow, spin_loops);
  if (!hazard) return;
  const char *name = llvm_demangle(unit, name_in_source(unit, function));
  if (!option_is_on(unit, function, OPTION_INDEPENDENT_THREADS)) {
    report_missed(unit, hazard, "'%s' runs in lockstep because independent-threads is off, though %s", name,
                  describe(hazard));
    return;
  }
  report_remark(unit, hazard, "'%s' schedules its threads independently: %s", name, describe(hazard));
  // With a block of its own before each loop, a loop that does not wait stays inside one segment.
  llvm_run_passes(unit, function, "unreachableblockelim,loop-simplify");
  flow = flow_of(unit, function);
  schedule_threads(unit, &flow, find_spin_loops(unit, &flow));
}

bool lower_progress(Unit *unit) {
  Map summaries = {0};
  bool any_waits = false;
  ValueList functions = defined_functions(unit);
  for (size_t i = 0; i < functions.count; i++)
    any_waits |= gather_waits(unit, &summaries, functions.items[i]) != NEVER_WAITS;
  if (!any_waits) return false;
  llvm_run_passes(unit, NULL, "globaldce");
  functions = defined_functions(unit);
  for (size_t i = 0; i < functions.count; i++) {
    int summary = map_get(&summaries, functions.items[i]);
    if ((summary == MAY_WAIT || summary == RECURSIVE) && LLVMCountBasicBlocks(functions.items[i]) > 1)
      lower_function(unit, functions.items[i]);
  }
  return true;
}
