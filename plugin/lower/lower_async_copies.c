// Lets cp.async overlap the work before its wait.
//
// A copy is a load and a store, and the store has to wait for the load. So the store moves down to where the thread
// waits for the copy, or to the end of its loop's trip, and the data waits in registers.
#include "plugin/analysis/cfg.h"
#include "plugin/analysis/ordering.h"
#include "plugin/analysis/primitives.h"
#include "plugin/analysis/reconvergence.h"
#include "plugin/ir/access_tags.h"
#include "plugin/ir/builder.h"
#include "plugin/ir/diagnostics.h"
#include "plugin/ir/kernels.h"
#include "plugin/ir/options.h"
#include "plugin/llvm/code_motion.h"
#include "plugin/llvm/instructions.h"
#include "plugin/passes.h"
#include <llvm-c/Target.h>

enum { REGISTERS_FOR_EACH_IN_FLIGHT = 6 };
// These stand for anything at all until now, so LLVM has moved no access across them.
static const char COMMIT[] = "__crosswarp_commit_copies", WAIT[] = "__crosswarp_wait_for_copies";

// What lies between a copy and the place that its store has got to.
typedef struct {
  uint64_t commits;
  bool has_waited, has_work;
} Progress;

static bool may_pass(const Unit *unit, Progress *progress, Value instruction, bool repeats) {
  uint64_t left_pending;
  if (is_call_to(instruction, COMMIT)) return progress->commits++, !repeats;
  if (is_call_to(instruction, WAIT))
    return progress->has_waited = is_constant(LLVMGetOperand(instruction, 0), &left_pending) && left_pending &&
                                  progress->commits <= left_pending;
  const Primitive primitive = primitive_of(instruction);
  // On RDNA a barrier itself waits for the loads in flight.
  if (primitive == PRIMITIVE_SYNC_BLOCK) return progress->has_waited && gpu_is_cdna(unit->gpu);
  if (primitive == PRIMITIVE_SYNC_WARP) return progress->has_waited;
  progress->has_work |=
      is_aligned(primitive) || (LLVMIsALoadInst(instruction) && space_touched(instruction) == SPACE_SHARED);
  if (primitive) return !PRIMITIVES[primitive].orders_memory;
  if (LLVMIsALoadInst(instruction) || LLVMIsAStoreInst(instruction))
    return !LLVMGetVolatile(instruction) && LLVMGetOrdering(instruction) == LLVMAtomicOrderingNotAtomic;
  return llvm_is_marker(instruction) || !llvm_may_write_memory(instruction);
}

// The last place that a thread passes exactly once after the store, before anything that needs it. NULL for no gain.
static Value find_place(const Unit *unit, const Cfg *cfg, Value store) {
  const int first = node_of(cfg, store), loop = loop_around(cfg, first);
  const int last = loop == NO_LOOP ? cfg->count - 1 : cfg->nodes[loop].loop_end;
  Progress progress = {0};
  Value place = NULL;
  for (int node = first, furthest = first, inner_end = NO_LOOP; node <= last && furthest <= last; node++) {
    const Node *at = &cfg->nodes[node];
    if (node > first && at->loop_end > inner_end) inner_end = at->loop_end;
    const bool repeats = node <= inner_end;
    Value next = node == first ? LLVMGetNextInstruction(store) : LLVMGetFirstInstruction(at->block);
    for (; next; next = LLVMGetNextInstruction(next)) {
      if (furthest <= node && !repeats && !LLVMIsAPHINode(next) && progress.has_work) place = next;
      if (!may_pass(unit, &progress, next, repeats)) return place;
    }
    if (!at->successor_count) return place;
    for (int i = 0; i < at->successor_count; i++) {
      const int to = at->successors[i] <= first ? cfg->count : at->successors[i];
      if (to > furthest) furthest = to;
    }
  }
  return place;
}

// Variables carry the store's operands to the place, and say whether the thread has come by it.
static void defer(Unit *unit, Value store, Value place) {
  Value function = function_of(store), variables[3];
  const Value values[] = {LLVMGetOperand(store, 0), LLVMGetOperand(store, 1), LLVMConstAllOnes(unit->i1)};
  Value carried[3];
  for (int i = 0; i < 3; i++) {
    Type type = LLVMTypeOf(values[i]);
    Value nothing = type == unit->i1 ? LLVMConstNull(type) : LLVMGetPoison(type);
    variables[i] = build_variable(unit, function, type);
    build_at_start(unit, function);
    LLVMBuildStore(unit->builder, nothing, variables[i]);
    build_before(unit, store);
    LLVMBuildStore(unit->builder, values[i], variables[i]);
    build_before(unit, place);
    carried[i] = LLVMBuildLoad2(unit->builder, type, variables[i], "");
    LLVMBuildStore(unit->builder, nothing, variables[i]);
  }
  LLVMSetOperand(store, 0, carried[0]), LLVMSetOperand(store, 1, carried[1]);
  llvm_move_before(store, place);
  Block before = LLVMGetInstructionParent(place), after = llvm_split_block(place), guarded = llvm_split_block(store);
  replace_instruction(LLVMGetBasicBlockTerminator(before), NULL);
  build_at_end(unit, before);
  LLVMBuildCondBr(unit->builder, carried[2], guarded, after);
}

static bool waits_for_all(Value instruction) {
  uint64_t left_pending;
  return is_call_to(instruction, WAIT) && is_constant(LLVMGetOperand(instruction, 0), &left_pending) && !left_pending;
}

// Loads arrive in order, so a store that stays would wait for those before it. All of a loop's move, or none.
static bool defer_stores(Unit *unit, Value function) {
  make_loops_reducible(unit, function);
  const Cfg cfg = cfg_of(unit, function);
  unsigned long long *bytes = unit_alloc(unit, (size_t)cfg.count + 1, sizeof *bytes); // By header, after no loop.
  const unsigned most_bytes = registers_for_thread(unit, function) / REGISTERS_FOR_EACH_IN_FLIGHT * sizeof(uint32_t);
  ValueList stores = {0}, places = {0};
  Map loops = {0};
  for (int node = 0; node < cfg.count; node++)
    for (Value at = LLVMGetFirstInstruction(cfg.nodes[node].block); at; at = LLVMGetNextInstruction(at)) {
      const bool is_copy = has_access_tag(unit, at, ASYNCHRONOUS_STORE);
      if (!is_copy && !waits_for_all(at)) continue;
      const int loop = loop_around(&cfg, node) + 1;
      if (!is_copy && bytes[loop] <= most_bytes) bytes[loop] = 0;
      if (!is_copy) continue;
      bytes[loop] += LLVMABISizeOfType(LLVMGetModuleDataLayout(unit->module), LLVMTypeOf(LLVMGetOperand(at, 0)));
      Value place = bytes[loop] <= most_bytes ? find_place(unit, &cfg, at) : NULL;
      if (place) list_add(unit, &stores, at), list_add(unit, &places, place), map_put(unit, &loops, at, loop);
    }
  bool changed = false;
  for (size_t i = 0; i < stores.count; i++) {
    if (bytes[map_get(&loops, stores.items[i])] > most_bytes) continue;
    report_remark(unit, stores.items[i], "this copy overlaps the work that follows it");
    defer(unit, stores.items[i], places.items[i]);
    changed = true;
  }
  return changed;
}

bool lower_async_copies(Unit *unit) {
  ValueList markers = calls_to(unit, COMMIT), waits = calls_to(unit, WAIT), functions = {0};
  for (size_t i = 0; i < waits.count; i++) list_add(unit, &markers, waits.items[i]);
  Map seen = {0};
  for (size_t i = 0; i < markers.count && unit->optimising; i++) {
    Value function = function_of(markers.items[i]);
    if (!map_has(&seen, function) && option_is_on(unit, function, OPTION_BATCH_LOADS) && defer_stores(unit, function))
      list_add(unit, &functions, function);
    map_put(unit, &seen, function, true);
  }
  for (size_t i = 0; i < markers.count; i++) replace_instruction(markers.items[i], NULL);
  for (size_t i = 0; i < functions.count; i++)
    llvm_run_passes(unit->host, functions.items[i], "mem2reg,sccp,simplifycfg,jump-threading");
  return markers.count > 0;
}
