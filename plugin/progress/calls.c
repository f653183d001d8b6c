// A wait is judged by the paths that lead to it, so it must be seen from the kernel.
#include "plugin/progress/calls.h"
#include "plugin/analysis/call_graph.h"
#include "plugin/ir/builder.h"
#include "plugin/llvm/functions.h"

// In instructions. Up to this, inlining adds no more than a multiple of the code that was written.
enum { FREE_GROWTH = 4000, GROWTH_FACTOR = 32 };
static const char WAITS[] = "crosswarp-waits";

bool waits_inside(Value function) { return has_mark(function, WAITS); }

bool is_waiting_call(Value instruction) { return callee_of(instruction) && waits_inside(callee_of(instruction)); }

typedef struct {
  Unit *unit;
  ValueList indirect_calls, targets; // Targets are the functions whose address is taken.
} Calls;

static bool may_call(Value call, Value target) {
  return LLVMGetCalledFunctionType(call) == LLVMGlobalGetValueType(target);
}

// Marks a function or a call through a pointer, and then all that can reach it.
static void spread_mark(const Calls *calls, Value first, const char *mark) {
  ValueList left = {0};
  for (list_add(calls->unit, &left, first); left.count;) {
    Value at = left.items[--left.count];
    if (has_mark(at, mark) || (LLVMIsAFunction(at) && has_mark(at, RUNS_IN_LOCKSTEP))) continue;
    add_mark(calls->unit, at, mark);
    if (!LLVMIsAFunction(at)) {
      list_add(calls->unit, &left, function_of(at));
      continue;
    }
    for (LLVMUseRef use = LLVMGetFirstUse(at); use; use = LLVMGetNextUse(use))
      if (callee_of(LLVMGetUser(use)) == at) list_add(calls->unit, &left, function_of(LLVMGetUser(use)));
    bool is_target = is_address_taken(at);
    for (size_t i = 0; is_target && i < calls->indirect_calls.count; i++)
      if (may_call(calls->indirect_calls.items[i], at)) list_add(calls->unit, &left, calls->indirect_calls.items[i]);
  }
}

static Calls find_calls(Unit *unit, const ValueList *functions) {
  Calls calls = {.unit = unit};
  for (size_t i = 0; i < functions->count; i++) {
    if (is_address_taken(functions->items[i])) list_add(unit, &calls.targets, functions->items[i]);
    ValueList instructions = instructions_of(unit, functions->items[i]);
    for (size_t j = 0; j < instructions.count; j++)
      if (is_indirect_call(instructions.items[j])) list_add(unit, &calls.indirect_calls, instructions.items[j]);
  }
  return calls;
}

static bool has_known_target(const Calls *calls, Value call) {
  for (size_t i = 0; i < calls->targets.count; i++)
    if (may_call(call, calls->targets.items[i])) return true;
  return false;
}

// A function with a fence counts as polling, since programs also poll with a plain read beside a fence.
static void mark_polls(const Calls *calls, Value function) {
  ValueList instructions = instructions_of(calls->unit, function);
  for (size_t i = 0; i < instructions.count; i++) {
    Value at = instructions.items[i];
    if (is_indirect_call(at) && !has_known_target(calls, at)) spread_mark(calls, at, POLLS);
    if (LLVMIsAFenceInst(at)) spread_mark(calls, function, FENCES);
    if (LLVMIsAFenceInst(at) || polls_memory(at)) spread_mark(calls, function, POLLS);
  }
}

static bool has_own_wait(Unit *unit, Value function) {
  ValueList instructions = instructions_of(unit, function);
  bool may_spin = has_mark(function, POLLS);
  for (size_t i = 0; i < instructions.count; i++) {
    if (wait_at(instructions.items[i])) return true;
    may_spin |= clobbers_memory(instructions.items[i]);
  }
  if (!may_spin || has_mark(function, RUNS_IN_LOCKSTEP)) return false;
  Cfg cfg = cfg_of(unit, function);
  bool has_loop = false;
  for (int node = 0; node < cfg.count; node++) has_loop |= cfg.nodes[node].loop_end != NO_LOOP;
  if (!has_loop) return false;
  put_in_registers(unit, function);
  cfg = cfg_of(unit, function);
  Value *spin_loops = find_spin_loops(unit, &cfg);
  for (int node = 0; node < cfg.count; node++)
    if (spin_loops[node]) return true;
  return false;
}

bool summarise_calls(Unit *unit) {
  ValueList functions = defined_functions(unit), waiting = {0};
  Calls calls = find_calls(unit, &functions);
  for (size_t i = 0; i < functions.count; i++) mark_polls(&calls, functions.items[i]);
  for (size_t i = 0; i < functions.count; i++)
    if (has_own_wait(unit, functions.items[i])) list_add(unit, &waiting, functions.items[i]);
  if (!waiting.count) return false;
  calls = find_calls(unit, &functions); // Putting variables in registers may have changed them.
  for (size_t i = 0; i < waiting.count; i++) spread_mark(&calls, waiting.items[i], WAITS);
  for (size_t i = 0; i < calls.indirect_calls.count; i++)
    for (size_t j = 0; j < calls.targets.count; j++)
      if (may_call(calls.indirect_calls.items[i], calls.targets.items[j]) && waits_inside(calls.targets.items[j]))
        llvm_promote_call(calls.indirect_calls.items[i], calls.targets.items[j]);
  return true;
}

enum { TOO_LARGE = 1 << 30 };

// The size of a function with its waiting calls inlined. `written` sums the sizes of the functions met, once each.
static int inlined_size(Unit *unit, Map *sizes, Value function, int64_t *written) {
  if (map_has(sizes, function)) return map_get(sizes, function);
  map_put(unit, sizes, function, TOO_LARGE); // What recursion finds.
  ValueList instructions = instructions_of(unit, function);
  int64_t size = (int64_t)instructions.count;
  *written += size;
  for (size_t i = 0; i < instructions.count; i++)
    if (is_waiting_call(instructions.items[i]))
      size += inlined_size(unit, sizes, callee_of(instructions.items[i]), written);
  map_put(unit, sizes, function, size < TOO_LARGE ? (int)size : TOO_LARGE);
  return map_get(sizes, function);
}

bool inline_waits(Unit *unit, Value kernel) {
  int64_t written = 0;
  if (inlined_size(unit, &(Map){0}, kernel, &written) > FREE_GROWTH + GROWTH_FACTOR * written) return false;
  // From the end, where splitting a block moves least.
  for (ValueList left = instructions_of(unit, kernel); left.count;) {
    Value call = left.items[--left.count];
    if (is_waiting_call(call)) inline_listing_calls(unit, call, &left);
  }
  return true;
}
