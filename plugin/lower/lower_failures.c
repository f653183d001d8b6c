// Makes a trap report to the host and end its wave, so that the process lives on with CUDA's sticky error. The other
// waves run on, so every loop that waits for another thread also ends once one has failed. See failure_layout.h.
#include "headers/crosswarp/runtime/layouts/failure_layout.h"
#include "plugin/analysis/waits.h"
#include "plugin/ir/builder.h"
#include "plugin/ir/exports.h"
#include "plugin/library/link.h"
#include "plugin/llvm/code_motion.h"
#include "plugin/passes.h"

// A failed assert uses atomics, but a loop that calls it does not wait for that.
bool describe_failures(Unit *unit) {
  Value function = LLVMGetNamedFunction(unit->module, "__crosswarp_assert_fail");
  if (function) add_mark(unit, function, RUNS_IN_LOCKSTEP);
  return function != NULL;
}

typedef struct {
  Unit *unit;
  Value grid_may_meet;
  ValueList calls, called_in_loops;
} Failures;

static void add_call(Failures *failures, Value before, const char *name, Value *arguments, size_t count) {
  Unit *unit = failures->unit;
  build_before(unit, before);
  list_add(unit, &failures->calls, build_call(unit, name, unit->void_type, arguments, count));
}

static Value end_of(const Cfg *cfg, int node) { return LLVMGetBasicBlockTerminator(cfg->nodes[node].block); }

// Whether all the ways to a dead end leave this loop, and can only fail from there on.
static bool fails_in_loop(Unit *unit, const Cfg *cfg, const bool *may_return, int header, int dead_end) {
  bool *leads_there = unit_alloc(unit, cfg->count, sizeof(bool)), *in_loop = unit_alloc(unit, cfg->count, sizeof(bool));
  for (int node = header; loop_contains(cfg, header, node); node++) in_loop[node] = true;
  leads_there[dead_end] = true;
  spread_backwards(cfg, leads_there, in_loop);
  for (int node = 0; node < cfg->count; node++)
    if (leads_there[node] && (may_return[node] || node == 0)) return false;
  return true;
}

// The wave ends before it reads these values.
static void jump_back(Unit *unit, Value unreachable, Block header) {
  Block block = LLVMGetInstructionParent(unreachable);
  for (Value phi = LLVMGetFirstInstruction(header); LLVMIsAPHINode(phi); phi = LLVMGetNextInstruction(phi))
    LLVMAddIncoming(phi, (Value[]){LLVMConstNull(LLVMTypeOf(phi))}, &block, 1);
  build_before(unit, unreachable);
  LLVMBuildBr(unit->builder, header);
  replace_instruction(unreachable, NULL);
}

// Lanes that leave a loop sleep until the others have left it, and these may be waiting for them. So a lane that fails
// stays in the loop, at whose top its wave then ends.
static void fail_inside(Failures *failures, Value unreachable, Block header) {
  Value call = LLVMGetPreviousInstruction(unreachable);
  if (is_call_to(call, "llvm.trap")) {
    add_call(failures, call, "__crosswarp_report_trap", NO_VALUES);
    replace_instruction(call, NULL);
  } else {
    if (!list_has(&failures->called_in_loops, callee_of(call)))
      list_add(failures->unit, &failures->called_in_loops, callee_of(call));
    LLVMRemoveCallSiteEnumAttribute(call, LLVMAttributeFunctionIndex, attribute_kind("noreturn"));
  }
  jump_back(failures->unit, unreachable, header);
}

// Gives a function a return that is never taken. Else LLVM would end its callers' paths at the call again.
static void seem_to_return(Failures *failures, Value function) {
  Unit *unit = failures->unit;
  Type result = LLVMGetReturnType(LLVMGlobalGetValueType(function));
  remove_attribute(function, "noreturn");
  remove_attribute(function, "alwaysinline");
  add_attribute(unit, function, "noinline");
  build_at_start(unit, function);
  Value never = build_call(unit, "__crosswarp_never", unit->i32, NO_VALUES);
  list_add(unit, &failures->calls, never);
  Block body = llvm_split_block(LLVMGetNextInstruction(never)),
        way_out = LLVMAppendBasicBlockInContext(unit->context, function, "");
  Value jump = LLVMGetNextInstruction(never);
  build_before(unit, jump);
  LLVMBuildCondBr(unit->builder, build_compare_const(unit, LLVMIntEQ, never, 0), body, way_out);
  replace_instruction(jump, NULL);
  build_at_end(unit, way_out);
  LLVMBuildRet(unit->builder, result == unit->void_type ? NULL : LLVMConstNull(result));
}

// A trap, or a call that does not return and so ends in one.
static bool is_failure(Value end) {
  Value call = LLVMIsAUnreachableInst(end) ? LLVMGetPreviousInstruction(end) : NULL;
  return call && callee_of(call) && (is_call_to(call, "llvm.trap") || !LLVMIsDeclaration(callee_of(call)));
}

static void end_waits(Failures *failures, Value function) {
  Unit *unit = failures->unit;
  Cfg cfg = cfg_of(unit, function);
  Value *spin_loops = find_spin_loops(unit, &cfg);
  bool *may_return = unit_alloc(unit, cfg.count, sizeof(bool)), any_waits = false;
  for (int node = 0; node < cfg.count; node++) {
    may_return[node] = LLVMIsAReturnInst(end_of(&cfg, node)) != NULL;
    any_waits |= spin_loops[node] != NULL;
  }
  if (!any_waits) return;
  spread_backwards(&cfg, may_return, NULL);
  for (int node = 0; node < cfg.count; node++) {
    int header = is_failure(end_of(&cfg, node)) ? node : -1;
    while (header >= 0 && !(spin_loops[header] && fails_in_loop(unit, &cfg, may_return, header, node))) header--;
    if (header >= 0) fail_inside(failures, end_of(&cfg, node), cfg.nodes[header].block);
  }
  for (int node = 0; node < cfg.count; node++) {
    Value top = first_after_phis(cfg.nodes[node].block);
    if (spin_loops[node]) add_call(failures, top, "__crosswarp_end_wave_if_failed", VALUES(failures->grid_may_meet));
  }
}

// Or a copy of it.
static bool is_grid_barrier(Value function) {
  return has_mark(function, RUNS_IN_LOCKSTEP) && strstr(name_of(function), "grid_sync");
}

// The rest of ROCm's library waits only for the host or for its own locks, and must not be left half way.
static bool may_wait_for_failed_thread(Value function) {
  return !has_mark(function, RUNS_IN_LOCKSTEP) || is_grid_barrier(function);
}

static void define_link(Unit *unit) {
  Value link = LLVMGetNamedGlobal(unit->module, __CROSSWARP_FAILURE_LINK);
  if (!link) return;
  LLVMSetInitializer(link, LLVMConstNull(LLVMGlobalGetValueType(link)));
  LLVMSetExternallyInitialized(link, true);
  export_variable(link);
}

bool lower_failures(Unit *unit) {
  if (!calls_to(unit, "llvm.trap").count) return false;
  ValueList functions = defined_functions(unit);
  bool grid_may_meet = false;
  for (size_t i = 0; i < functions.count; i++) grid_may_meet |= is_grid_barrier(functions.items[i]);
  Failures failures = {.unit = unit, .grid_may_meet = const_i32(unit, grid_may_meet)};
  for (size_t i = 0; i < functions.count; i++)
    if (may_wait_for_failed_thread(functions.items[i])) end_waits(&failures, functions.items[i]);
  for (size_t i = 0; i < failures.called_in_loops.count; i++)
    seem_to_return(&failures, failures.called_in_loops.items[i]);
  ValueList traps = calls_to(unit, "llvm.trap");
  for (size_t i = 0; i < traps.count; i++)
    add_call(&failures, traps.items[i], "__crosswarp_end_wave", VALUES(failures.grid_may_meet));
  link_and_inline(unit, &failures.calls);
  define_link(unit);
  return true;
}
