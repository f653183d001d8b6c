// The function is cut at each wait and at the top of each spin loop. Every lane keeps the number of its next segment,
// and the whole wave goes round one loop:
//
//   do {
//     for each segment:
//       if it begins with a wait: the lanes there whose partners are there too do the operation;
//       the lanes that are due there, and not waiting, run it;
//     lanes that wait for the same operation at different places do it together;
//   } while (a lane has not ended);
//
// No lane is left standing inside a branch while another waits, since every path leads back to this loop.
#include "plugin/progress/scheduler.h"
#include "plugin/analysis/waits.h"
#include "plugin/ir/builder.h"
#include "plugin/ir/wave.h"
#include "plugin/llvm/code_motion.h"
#include "plugin/llvm/instructions.h"
#include "plugin/progress/outline.h"
#include "plugin/progress/segments.h"
#include <llvm-c/DebugInfo.h>
#include <llvm-c/Target.h>

typedef struct {
  Primitive primitive;
  Type result;
  unsigned argument_count;
  Value constants[MAX_PRIMITIVE_ARGUMENTS]; // NULL where an argument is not constant.
  LLVMMetadataRef line;
} Wait;

typedef struct {
  Unit *unit;
  Value function;
  Entrances *entrances;
  // Each lane's variables: its next segment, the primitive that it waits at, its arguments, and then its result.
  Value next, pending, arguments[MAX_PRIMITIVE_ARGUMENTS], result;
} Scheduler;

static Value load(const Scheduler *scheduler, Value variable) {
  return LLVMBuildLoad2(scheduler->unit->builder, scheduler->unit->i32, variable, "");
}

static Value holds(const Scheduler *scheduler, Value variable, int number) {
  return build_compare_const(scheduler->unit, LLVMIntEQ, load(scheduler, variable), number);
}

static void set(const Scheduler *scheduler, Value variable, int number) {
  LLVMBuildStore(scheduler->unit->builder, const_i32(scheduler->unit, number), variable);
}

static Block new_block(const Scheduler *scheduler) {
  return LLVMAppendBasicBlockInContext(scheduler->unit->context, scheduler->function, "");
}

// Goes on in a new block if `condition` holds, else at `otherwise`.
static void proceed_if(const Scheduler *scheduler, Value condition, Block otherwise) {
  Block then = new_block(scheduler);
  LLVMBuildCondBr(scheduler->unit->builder, condition, then, otherwise);
  build_at_end(scheduler->unit, then);
}

// Replaces a call by a request before a cut and a load of the answer after it. Returns the block after the cut.
static Block cut_at_call(Scheduler *scheduler, Value call, Wait *wait) {
  Unit *unit = scheduler->unit;
  *wait = (Wait){
      primitive_of(call), LLVMTypeOf(call), LLVMGetNumArgOperands(call), {NULL}, LLVMInstructionGetDebugLoc(call)};
  build_before(unit, call);
  set(scheduler, scheduler->pending, wait->primitive);
  for (unsigned i = 0; i < wait->argument_count; i++) {
    wait->constants[i] = LLVMIsAConstantInt(LLVMGetOperand(call, i));
    LLVMBuildStore(unit->builder, LLVMGetOperand(call, i), scheduler->arguments[i]);
  }
  Block after = llvm_split_block(call);
  build_before(unit, call);
  Value answer = wait->result == unit->void_type ? NULL : load(scheduler, scheduler->result);
  if (answer) set_twin(unit, scheduler->entrances, answer, twin_of(scheduler->entrances, call));
  replace_instruction(call, answer);
  return after;
}

static Value build_ready(const Scheduler *scheduler, const Wait *wait, Value waiting) {
  Unit *unit = scheduler->unit;
  Value living = LLVMBuildNot(unit->builder, holds(scheduler, scheduler->next, THREAD_ENDS), "");
  Value absent = build_binary(unit, LLVMAnd, living, LLVMBuildNot(unit->builder, waiting, ""));
  Value missing;
  if (PRIMITIVES[wait->primitive].waits == WAITS_FOR_BLOCK) {
    missing = build_wave_ballot(unit, absent);
  } else if (wait->constants[0]) {
    missing = build_call(unit, PRIMITIVES[PRIMITIVE_BALLOT].name, unit->i32,
                         VALUES(wait->constants[0], build_resize(unit, absent, unit->i32)));
  } else {
    Value mask = load(scheduler, scheduler->arguments[0]);
    waiting = build_resize(unit, waiting, unit->i32);
    Value ready = build_call(unit, PRIMITIVES[PRIMITIVE_PARTNERS_READY].name, unit->i32,
                             VALUES(waiting, mask, build_resize(unit, living, unit->i32)));
    return build_compare_const(unit, LLVMIntNE, ready, 0);
  }
  return build_binary(unit, LLVMAnd, waiting, build_compare_const(unit, LLVMIntEQ, missing, 0));
}

// Those of the `waiting` lanes whose partners are all among them do the operation.
static void build_meeting(const Scheduler *scheduler, const Wait *wait, Value waiting) {
  Unit *unit = scheduler->unit;
  Block after = new_block(scheduler);
  LLVMSetCurrentDebugLocation2(unit->builder, wait->line);
  proceed_if(scheduler, build_any_lane(unit, waiting), after);
  proceed_if(scheduler, build_ready(scheduler, wait, waiting), after);
  Value arguments[MAX_PRIMITIVE_ARGUMENTS];
  for (unsigned i = 0; i < wait->argument_count; i++)
    arguments[i] = wait->constants[i] ? wait->constants[i] : load(scheduler, scheduler->arguments[i]);
  Value result = build_call(unit, PRIMITIVES[wait->primitive].name, wait->result, arguments, wait->argument_count);
  if (wait->result != unit->void_type) LLVMBuildStore(unit->builder, result, scheduler->result);
  set(scheduler, scheduler->pending, NOT_PRIMITIVE);
  LLVMBuildBr(unit->builder, after);
  build_at_end(unit, after);
}

static void build_meetings_across_places(const Scheduler *scheduler, const Wait *waits, int count) {
  int places[PRIMITIVE_END] = {0};
  for (const Wait *wait = waits; wait < waits + count; wait++) {
    if (++places[wait->primitive] != 2) continue;
    Wait anywhere = {wait->primitive, wait->result, wait->argument_count, {NULL}, wait->line};
    build_meeting(scheduler, &anywhere, holds(scheduler, scheduler->pending, wait->primitive));
  }
}

// The turns of a long scheduler go into functions, which the wave skips where no lane is due.
static void split_loop(const Scheduler *scheduler, const Block *turns, int count) {
  enum { MOST_TURNS_INLINE = 192, TURNS_IN_FUNCTION = 64 };
  if (count <= MOST_TURNS_INLINE) return;
  Unit *unit = scheduler->unit;
  int runs = (count + TURNS_IN_FUNCTION - 1) / TURNS_IN_FUNCTION;
  Run *list = unit_alloc(unit, runs, sizeof(Run));
  for (int run = 0; run < runs; run++) {
    int first = run * TURNS_IN_FUNCTION, end = first + TURNS_IN_FUNCTION < count ? first + TURNS_IN_FUNCTION : count;
    list[run] = (Run){llvm_split_block(LLVMGetFirstInstruction(turns[first])), turns[end]};
    replace_instruction(LLVMGetBasicBlockTerminator(turns[first]), NULL);
    build_at_end(unit, turns[first]);
    Value offset = build_binary_const(unit, LLVMSub, load(scheduler, scheduler->next), first);
    Value is_due = build_any_lane(unit, build_compare_const(unit, LLVMIntULT, offset, end - first));
    LLVMBuildCondBr(unit->builder, is_due, list[run].first, turns[end]);
  }
  outline_runs(unit, list, runs);
}

// By segment. With entrances, no thread comes to what lies before the first of them.
static bool *find_used_segments(const Scheduler *scheduler, const Segments *segments) {
  const Entrances *entrances = scheduler->entrances;
  bool *is_used = unit_alloc(scheduler->unit, segments->count, sizeof(bool));
  is_used[0] = !entrances->count;
  for (int i = 0; i < entrances->count; i++) is_used[map_get(&segments->numbers, entrances->items[i].head)] = true;
  for (bool grew = true; grew;) {
    grew = false;
    for (const Exit *exit = segments->exits; exit < segments->exits + segments->exit_count; exit++)
      if (exit->from >= 0 && exit->to != THREAD_ENDS && is_used[exit->from] && !is_used[exit->to])
        grew = is_used[exit->to] = true;
  }
  return is_used;
}

static void build_loop(Scheduler *scheduler, const Segments *segments, Block before, const Map *cuts, const Wait *waits,
                       int wait_count) {
  Unit *unit = scheduler->unit;
  Block *turns = (Block *)unit_alloc(unit, segments->count + 1, sizeof(Block));
  for (int i = 0; i <= segments->count; i++) turns[i] = new_block(scheduler);
  const bool *is_used = find_used_segments(scheduler, segments);
  build_at_end(unit, before);
  LLVMSetCurrentDebugLocation2(unit->builder, NULL);
  LLVMBuildBr(unit->builder, turns[0]);
  for (const Exit *exit = segments->exits; exit < segments->exits + segments->exit_count; exit++) {
    build_at_end(unit, exit->block);
    set(scheduler, scheduler->next, exit->to);
    LLVMBuildBr(unit->builder, turns[exit->from + 1]);
  }
  for (int segment = 0; segment < segments->count; segment++) {
    build_at_end(unit, turns[segment]);
    if (!is_used[segment]) {
      LLVMBuildBr(unit->builder, turns[segment + 1]);
      continue;
    }
    Value due = holds(scheduler, scheduler->next, segment);
    int wait = map_get(cuts, segments->heads[segment]);
    if (wait != NOT_FOUND && wait < wait_count) {
      build_meeting(scheduler, &waits[wait],
                    build_binary(unit, LLVMAnd, due, holds(scheduler, scheduler->pending, waits[wait].primitive)));
      due = build_binary(unit, LLVMAnd, due, holds(scheduler, scheduler->pending, NOT_PRIMITIVE));
    }
    LLVMBuildCondBr(unit->builder, due, segments->heads[segment], turns[segment + 1]);
  }
  build_at_end(unit, turns[segments->count]);
  build_meetings_across_places(scheduler, waits, wait_count);
  Value living = LLVMBuildNot(unit->builder, holds(scheduler, scheduler->next, THREAD_ENDS), "");
  proceed_if(scheduler, LLVMBuildNot(unit->builder, build_any_lane(unit, living), ""), turns[0]);
  LLVMBuildRetVoid(unit->builder);
  if (!scheduler->entrances->count) split_loop(scheduler, turns, segments->count);
}

static Value new_variable(const Scheduler *scheduler, ValueList *variables) {
  list_add(scheduler->unit, variables, build_variable(scheduler->unit, scheduler->function, scheduler->unit->i32));
  return variables->items[variables->count - 1];
}

// A matrix operation stays in its segment. Its warp meets just before, and so runs that segment together.
static Value meeting_for(Unit *unit, Value call) {
  if (!is_aligned(primitive_of(call))) return call;
  build_before(unit, call);
  return build_call(unit, PRIMITIVES[PRIMITIVE_SYNC_WARP].name, unit->void_type, VALUES(LLVMGetOperand(call, 0)));
}

void forget_paths(Unit *unit, Value function) {
  ValueList instructions = instructions_of(unit, function);
  for (size_t i = 0; i < instructions.count; i++)
    if (llvm_is_marker(instructions.items[i]) && !LLVMGetFirstUse(instructions.items[i])) {
      replace_instruction(instructions.items[i], NULL);
    } else {
      LLVMSetMetadata(instructions.items[i], metadata_kind(unit, "noalias"), NULL);
      LLVMSetMetadata(instructions.items[i], metadata_kind(unit, "alias.scope"), NULL);
    }
}

// Lanes compute with one another's variables before all have set them, and the back end miscompiles undefined values
// that go round the scheduler's loop.
static void clear_variables(Unit *unit, const ValueList *variables) {
  for (size_t i = 0; i < variables->count; i++)
    LLVMBuildStore(unit->builder, LLVMConstNull(LLVMGetAllocatedType(variables->items[i])), variables->items[i]);
}

// Registers that only parked lanes need would lower the occupancy of all.
static bool keep_in_memory(Unit *unit, const ValueList *variables) {
  enum { MOST_BYTES_IN_REGISTERS = 24 * 4 };
  unsigned long long bytes = 0;
  for (size_t i = 0; i < variables->count; i++)
    bytes += LLVMABISizeOfType(LLVMGetModuleDataLayout(unit->module), LLVMGetAllocatedType(variables->items[i]));
  if (bytes <= MOST_BYTES_IN_REGISTERS) return false;
  for (size_t i = 0; i < variables->count; i++)
    for (LLVMUseRef use = LLVMGetFirstUse(variables->items[i]); use; use = LLVMGetNextUse(use))
      LLVMSetVolatile(LLVMGetUser(use), true);
  return true;
}

// If parked lanes may wait for writes, those that are through go round the loop too. So it begins only once they are.
static void begin_with_copy(const Scheduler *scheduler, const Segments *segments, const LockstepCopy *copy,
                            Block loop) {
  Unit *unit = scheduler->unit;
  Block through = new_block(scheduler), done = new_block(scheduler);
  build_at_end(unit, copy->end);
  if (copy->awaits_writes) {
    Value present = build_wave_ballot(unit, LLVMConstAllOnes(unit->i1));
    build_rare_branch(unit, build_compare(unit, LLVMIntNE, present, copy->living), through, done);
  } else {
    LLVMBuildBr(unit->builder, done);
  }
  build_at_end(unit, done);
  LLVMBuildRetVoid(unit->builder);
  for (int i = -1; i < copy->parks.count; i++) {
    build_at_end(unit, i < 0 ? through : copy->parks.items[i].block);
    set(scheduler, scheduler->next, i < 0 ? THREAD_ENDS : map_get(&segments->numbers, copy->parks.items[i].head));
    LLVMBuildBr(unit->builder, loop);
  }
}

void schedule_threads(Unit *unit, Value function, const Map *spin_loops, LockstepCopy *copy) {
  Scheduler scheduler = {.unit = unit, .function = function, .entrances = copy ? &copy->parks : &(Entrances){0}};
  const Cfg cfg = cfg_of(unit, function);
  ValueList calls = {0}, own = {0};
  for (int node = 0; node < cfg.count; node++)
    for (Value at = LLVMGetFirstInstruction(cfg.nodes[node].block); at; at = LLVMGetNextInstruction(at))
      if (wait_at(at)) list_add(unit, &calls, at);
  for (size_t i = 0; i < calls.count; i++) calls.items[i] = meeting_for(unit, calls.items[i]);

  scheduler.next = new_variable(&scheduler, &own);
  scheduler.pending = new_variable(&scheduler, &own);
  scheduler.result = new_variable(&scheduler, &own);
  for (int i = 0; i < MAX_PRIMITIVE_ARGUMENTS; i++) scheduler.arguments[i] = new_variable(&scheduler, &own);

  Map cuts = {0}; // By block: the number of the wait before it, or a larger one if there is none.
  int wait_count = (int)calls.count;
  Wait *waits = unit_alloc(unit, wait_count, sizeof(Wait));
  for (int node = 0; node < cfg.count; node++)
    if (map_has(spin_loops, cfg.nodes[node].block)) map_put(unit, &cuts, cfg.nodes[node].block, wait_count);
  for (int i = 0; i < scheduler.entrances->count; i++)
    map_put(unit, &cuts, scheduler.entrances->items[i].head, wait_count);
  // Last first: a cut moves all that follows it in its block.
  for (int i = wait_count; i-- > 0;) map_put(unit, &cuts, cut_at_call(&scheduler, calls.items[i], &waits[i]), i);

  Segments segments = cut_into_segments(unit, function, &cuts, scheduler.entrances);
  Block loop = new_block(&scheduler), entry = LLVMGetEntryBasicBlock(function);
  const bool is_in_memory = copy && keep_in_memory(unit, &segments.variables);
  Value first = LLVMGetFirstInstruction(entry);
  while (LLVMIsAAllocaInst(first)) first = LLVMGetNextInstruction(first);
  build_before(unit, first);
  LLVMSetCurrentDebugLocation2(unit->builder, NULL);
  clear_variables(unit, &own);
  if (!is_in_memory) clear_variables(unit, &segments.variables);
  if (copy) {
    LLVMSetSuccessor(LLVMGetBasicBlockTerminator(entry), 0, copy->start);
    begin_with_copy(&scheduler, &segments, copy, loop);
  }
  build_loop(&scheduler, &segments, loop, &cuts, waits, wait_count);
  llvm_run_passes(unit->host, function, "unreachableblockelim,mem2reg");
}
