// Forward progress. With the independent thread scheduling of Volta and later, any thread may wait for any other. AMD's
// lanes run in lockstep, and can't wait for lanes of their own wave. This pass finds the kernels in which that could
// matter and gives them a scheduler. The others stay as they are.
#include "plugin/analysis/lanes.h"
#include "plugin/analysis/reconvergence.h"
#include "plugin/ir/builder.h"
#include "plugin/ir/diagnostics.h"
#include "plugin/ir/kernels.h"
#include "plugin/ir/options.h"
#include "plugin/llvm/functions.h"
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
    Hazards hazards = find_hazards(unit, &cfg, find_spin_loops(unit, &cfg), 1);
    if (!hazards.waits.count) return NULL;
    bool is_barrier = primitive_of(hazards.waits.items[0]) == PRIMITIVE_SYNC_BLOCK;
    if (!merges || !is_barrier || !merge_barriers(unit, &cfg, node_of(&cfg, hazards.causes.items[0])))
      return hazards.waits.items[0];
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

static Map headers_of(Unit *unit, const Cfg *cfg, Value *spin_loops) {
  Map headers = {0};
  for (int node = 0; node < cfg->count; node++)
    if (spin_loops[node]) map_put(unit, &headers, cfg->nodes[node].block, true);
  return headers;
}

// A copy doubles the back end's work, which grows faster than the number of its ways out.
static bool is_worth_a_copy(Unit *unit, Value function, const PartnerTests *tests, const Map *spin_loops) {
  enum { MOST_WAITS = 160, MOST_TESTS = 48 };
  size_t waits = 0, loops = 0;
  const ValueList instructions = instructions_of(unit, function);
  for (size_t i = 0; i < instructions.count; i++) {
    Value at = instructions.items[i];
    waits += wait_at(at) != NOT_PRIMITIVE;
    loops += LLVMIsATerminatorInst(at) && map_has(spin_loops, LLVMGetInstructionParent(at));
  }
  return tests->places.count + loops && tests->places.count + loops <= MOST_TESTS && waits <= MOST_WAITS;
}

static void inline_region(Unit *unit, Value call) {
  Value function = callee_of(call);
  llvm_inline_call(call);
  llvm_delete_function(unit->host, function);
}

// Each region is a function for the time that it takes to give it a scheduler. False if the whole kernel needs one.
static bool schedule_regions(Unit *unit, Value kernel) {
  enum { MOST_HAZARDS = 512 };
  keep_headers(unit, kernel);
  prepare_for_regions(unit, kernel);
  const Cfg cfg = cfg_of(unit, kernel);
  Value *spin_loops = find_spin_loops(unit, &cfg);
  const Hazards hazards = find_hazards(unit, &cfg, spin_loops, MOST_HAZARDS);
  if (hazards.waits.count >= MOST_HAZARDS) return false;
  const Zones zones = find_zones(unit, &cfg, spin_loops);
  const Map headers = headers_of(unit, &cfg, spin_loops);
  const Region *regions = find_hazard_regions(unit, &cfg, &zones, &hazards);
  PartnerTests *tests = unit_alloc(unit, hazards.waits.count, sizeof *tests);
  ValueList calls = {0};
  size_t count = 0;
  for (const Region *region = regions; region; region = region->next)
    tests[count++] = plan_partner_tests(unit, &cfg, &zones, &hazards, region);
  for (const Region *region = regions; region; region = region->next) {
    Value call = outline_region(unit, &cfg, region);
    if (call) list_add(unit, &calls, call);
  }
  for (size_t i = 0; i < calls.count; i++) {
    Value function = callee_of(calls.items[i]);
    if (calls.count == count) {
      forget_paths(unit, function);
      const bool has_copy = is_worth_a_copy(unit, function, &tests[i], &headers);
      LockstepCopy copy =
          has_copy ? copy_for_lockstep(unit, function, &tests[i], &headers, &hazards) : (LockstepCopy){0};
      schedule_threads(unit, function, &headers, has_copy ? &copy : NULL);
    }
    inline_region(unit, calls.items[i]);
  }
  llvm_run_passes(unit->host, kernel, "mem2reg");
  return count && calls.count == count;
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
  if (is_inlined && unit->optimising && option_is_on(unit, kernel, OPTION_LOCKSTEP_FIRST) &&
      schedule_regions(unit, kernel))
    return;
  if (!is_inlined) embed_waits(unit, kernel);
  // With a block of its own before each loop, a loop that does not wait stays inside one segment.
  llvm_run_passes(unit->host, kernel, "unreachableblockelim,loop-simplify");
  Cfg cfg = cfg_of(unit, kernel);
  // Embedded calls make loops that the program does not have, in which its own can't be told.
  const Map headers = headers_of(unit, &cfg, (is_inlined ? find_spin_loops : find_polling_loops)(unit, &cfg));
  forget_paths(unit, kernel);
  schedule_threads(unit, kernel, &headers, NULL);
}

bool lower_progress(Unit *unit) {
  if (!summarise_calls(unit)) return true;
  for (const Kernel *kernel = kernels_of(unit); kernel; kernel = kernel->next)
    if (waits_inside(kernel->function)) lower_kernel(unit, kernel->function);
  llvm_run_passes(unit->host, NULL, "globaldce");
  return true;
}
