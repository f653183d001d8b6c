// Chooses how each kernel's barriers wait. AMD has one barrier, for all the threads of a block that are left. A name
// that the kernel uses with a count becomes a word of shared memory, wherever it is used: __syncthreads is barrier 0.
// This runs late, when dead code is gone and relocatable code has met its callers.
#include "plugin/analysis/call_graph.h"
#include "plugin/analysis/primitives.h"
#include "plugin/ir/builder.h"
#include "plugin/ir/kernels.h"
#include "plugin/library/link.h"
#include "plugin/llvm/analyses.h"
#include "plugin/passes.h"

typedef uint32_t Names; // A bit for each.

// The operands of a call to the primitive. A count of 0 is the whole block.
typedef struct {
  Value name, count, vote;
  bool waits;
} Barrier;

static bool is_barrier(Value instruction) {
  Primitive primitive = primitive_of(instruction);
  return primitive == PRIMITIVE_NAMED_BARRIER || primitive == PRIMITIVE_SYNC_BLOCK ||
         primitive == PRIMITIVE_SYNC_BLOCK_COUNT;
}

static Barrier barrier_at(Unit *unit, Value call) {
  Value zero = const_i32(unit, 0);
  if (primitive_of(call) != PRIMITIVE_NAMED_BARRIER)
    return (Barrier){zero, zero, LLVMGetNumArgOperands(call) ? LLVMGetOperand(call, 0) : zero, true};
  return (Barrier){LLVMGetOperand(call, 0), LLVMGetOperand(call, 1), LLVMGetOperand(call, 2),
                   !LLVMIsNull(LLVMGetOperand(call, 3))};
}

static Names names_of(Unit *unit, Value call) {
  Value name = barrier_at(unit, call).name;
  uint64_t constant;
  if (is_constant(name, &constant)) return 1U << constant % BARRIER_COUNT;
  return llvm_is_non_zero(unit->host, name) ? ~1U : ~0U;
}

static ValueList barriers_in(Unit *unit, Value kernel, const ValueList *callees) {
  ValueList barriers = {0};
  for (size_t i = 0; i <= callees->count; i++) {
    ValueList instructions = instructions_of(unit, i ? callees->items[i - 1] : kernel);
    for (size_t j = 0; j < instructions.count; j++)
      if (is_barrier(instructions.items[j])) list_add(unit, &barriers, instructions.items[j]);
  }
  return barriers;
}

// Those with a count, and those that a call may use instead of one of these.
static Names names_in_memory(Unit *unit, const ValueList *barriers) {
  Names names = 0;
  for (int round = 0; round < 2; round++)
    for (size_t i = 0; i < barriers->count; i++) {
      Names own = names_of(unit, barriers->items[i]);
      if (own & names || !LLVMIsNull(barrier_at(unit, barriers->items[i]).count)) names |= own;
    }
  return names;
}

static Value add_call(Unit *unit, ValueList *calls, const char *name, Type result, Value *arguments, size_t count) {
  list_add(unit, calls, build_call(unit, name, result, arguments, count));
  return calls->items[calls->count - 1];
}

static void wait_in_memory(Unit *unit, Value call, ValueList *calls) {
  Barrier barrier = barrier_at(unit, call);
  build_before(unit, call);
  Value result = add_call(unit, calls, "__crosswarp_barrier_arrive", unit->i32,
                          VALUES(barrier.name, barrier.count, barrier.vote, const_i32(unit, barrier.waits)));
  if (barrier.waits)
    result = add_call(unit, calls, "__crosswarp_barrier_wait", unit->i32, VALUES(barrier.name, result));
  replace_instruction(call, LLVMGetFirstUse(call) ? result : NULL);
}

static void wait_in_hardware(Unit *unit, Value call) {
  Value vote = barrier_at(unit, call).vote;
  build_before(unit, call);
  if (LLVMGetFirstUse(call) || !LLVMIsNull(vote)) {
    replace_instruction(call, build_call(unit, "__crosswarp_sync_block_count", unit->i32, VALUES(vote)));
  } else {
    build_call(unit, "__crosswarp_sync_block", unit->void_type, NO_VALUES);
    replace_instruction(call, NULL);
  }
}

static void lower_kernel(Unit *unit, Value kernel, ValueList *calls) {
  ValueList callees = reached_functions(unit, kernel), barriers = barriers_in(unit, kernel, &callees);
  const Names names = names_in_memory(unit, &barriers);
  if (!names) return;
  if (barriers.count > barriers_in(unit, kernel, &(ValueList){0}).count) {
    callees = copy_reached_functions(unit, kernel); // Other kernels may choose otherwise.
    barriers = barriers_in(unit, kernel, &callees);
  }
  for (size_t i = 0; i < barriers.count; i++)
    if (names_of(unit, barriers.items[i]) & names) wait_in_memory(unit, barriers.items[i], calls);
  ValueList instructions = instructions_of(unit, kernel);
  for (size_t i = 0; i < instructions.count; i++) {
    if (!LLVMIsAReturnInst(instructions.items[i])) continue;
    build_before(unit, instructions.items[i]);
    add_call(unit, calls, "__crosswarp_barriers_leave", unit->void_type, NO_VALUES);
  }
  build_at_start(unit, kernel);
  add_call(unit, calls, "__crosswarp_barriers_clear", unit->void_type, NO_VALUES);
}

bool lower_named_barriers(Unit *unit) {
  const char *name = PRIMITIVES[PRIMITIVE_NAMED_BARRIER].name;
  if (!calls_to(unit, name).count) return false;
  ValueList calls = {0};
  for (const Kernel *kernel = kernels_of(unit); kernel; kernel = kernel->next)
    lower_kernel(unit, kernel->function, &calls);
  // Those with a count are in functions that no kernel calls any more.
  ValueList rest = calls_to(unit, name);
  for (size_t i = 0; i < rest.count; i++) wait_in_hardware(unit, rest.items[i]);
  link_and_inline(unit, &calls);
  return true;
}
