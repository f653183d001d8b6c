// Lets a kernel run that has more shared memory than the LDS holds. Whole variables move to global memory, where each
// running block borrows an area from a pool.
#include "headers/crosswarp/runtime/layouts/launch_layout.h"
#include "plugin/analysis/call_graph.h"
#include "plugin/analysis/lanes.h"
#include "plugin/ir/builder.h"
#include "plugin/ir/diagnostics.h"
#include "plugin/ir/exports.h"
#include "plugin/ir/kernels.h"
#include "plugin/ir/options.h"
#include "plugin/library/link.h"
#include "plugin/llvm/globals.h"
#include "plugin/lower/describe_launches.h"
#include "plugin/passes.h"
#include "plugin/shared_overflow/large_copies.h"
#include "plugin/shared_overflow/redirect.h"
#include "plugin/shared_overflow/variables.h"

enum { POOL_AREAS = __CROSSWARP_POOL_AREAS, AREA_ALIGNMENT = 1024 };
enum { BOOKKEEPING_BYTES = 32 }; // In the LDS, for intrinsics/device/overflow.c.

static const char STATIC_BYTES[] = "__crosswarp_overflow_static_bytes"; // See intrinsics/ptx/special_registers.c.

typedef struct Plan {
  Value kernel;
  Overflow overflow;
  unsigned static_bytes;
  struct Plan *next;
} Plan;

static void move(Unit *unit, Overflow *overflow, Value variable, unsigned offset) {
  list_add(unit, &overflow->variables, variable);
  map_put(unit, &overflow->offsets, variable, (int)offset);
}

// The smallest variable that frees enough, or else the largest.
static Value choose(Unit *unit, const ValueList *variables, const Overflow *overflow, unsigned excess) {
  Value best = NULL;
  for (size_t i = 0; i < variables->count; i++) {
    if (map_has(&overflow->offsets, variables->items[i])) continue;
    unsigned size = size_of(unit, variables->items[i]), best_size = best ? size_of(unit, best) : 0;
    if (best_size < excess ? size > best_size : size >= excess && size < best_size) best = variables->items[i];
  }
  return best;
}

static Overflow plan_overflow(Unit *unit, Value kernel) {
  ValueList variables = variables_of(unit, kernel);
  Overflow overflow = {0};
  uint64_t kept = 0;
  unsigned dynamic = option_number(unit, kernel, OPTION_DYNAMIC_SHARED),
           room = unit->gpu->lds_bytes - BOOKKEEPING_BYTES;
  for (size_t i = 0; i < variables.count; i++) {
    kept += size_of(unit, variables.items[i]);
    if (!dynamic || size_of(unit, variables.items[i])) continue;
    move(unit, &overflow, variables.items[i], 0);
    overflow.bytes = dynamic;
  }
  if (!overflow.bytes && kept <= unit->gpu->lds_bytes) return overflow;
  // Addresses that differ by a constant should share a register. The back end can't see that once they are widened.
  if (unit->optimising) llvm_run_passes(unit->host, kernel, "separate-const-offset-from-gep,early-cse");
  while (kept > room) {
    Value variable = choose(unit, &variables, &overflow, kept - room);
    move(unit, &overflow, variable, round_up(overflow.bytes, alignment_of(variable)));
    overflow.bytes = map_get(&overflow.offsets, variable) + size_of(unit, variable);
    kept -= size_of(unit, variable);
  }
  for (size_t i = 0; i < variables.count; i++)
    overflow.hides_lds |=
        !map_has(&overflow.offsets, variables.items[i]) && !is_always_in_sight(unit, variables.items[i]);
  return overflow;
}

// A module holds the pool for its kernels that always overflow. For large copies it holds the address of the runtime's.
typedef struct {
  Value variable;
  unsigned stride;
} Pool;

static Pool add_own_pool(Unit *unit, const Plan *plans) {
  unsigned stride = 0;
  for (const Plan *plan = plans; plan; plan = plan->next)
    if (!is_large_copy(plan->kernel) && plan->overflow.bytes > stride)
      stride = round_up(plan->overflow.bytes, AREA_ALIGNMENT);
  Type type = LLVMArrayType2(unit->i8, __CROSSWARP_POOL_LOCK_BYTES + (uint64_t)POOL_AREAS * stride);
  Value pool = LLVMAddGlobalInAddressSpace(unit->module, type, "crosswarp.overflow", SPACE_GLOBAL);
  LLVMSetInitializer(pool, LLVMConstNull(type));
  LLVMSetLinkage(pool, LLVMInternalLinkage);
  LLVMSetAlignment(pool, AREA_ALIGNMENT);
  return (Pool){pool, stride};
}

static Pool linked_pool(Unit *unit) {
  Value link = LLVMGetNamedGlobal(unit->module, __CROSSWARP_POOL_LINK);
  if (!link) link = add_runtime_variable(unit, __CROSSWARP_POOL_LINK, LLVMConstNull(pointer_type(unit, SPACE_GLOBAL)));
  return (Pool){link, __CROSSWARP_LARGE_AREA};
}

static Value build_pool(Unit *unit, Pool pool) {
  if (!LLVMIsExternallyInitialized(pool.variable)) return pool.variable;
  Value address = LLVMBuildLoad2(unit->builder, pointer_type(unit, SPACE_GLOBAL), pool.variable, "");
  set_mark(unit, address, "invariant.load");
  return address;
}

static Value build_area(Unit *unit, Pool pool, Value index) {
  Value offset = build_binary_const(unit, LLVMMul, build_resize(unit, index, unit->i64), pool.stride);
  offset = build_binary_const(unit, LLVMAdd, offset, __CROSSWARP_POOL_LOCK_BYTES);
  return LLVMBuildGEP2(unit->builder, unit->i8, build_pool(unit, pool), VALUES(offset), "");
}

static ValueList reads_of_sizes(Unit *unit) {
  Value global = LLVMGetNamedGlobal(unit->module, STATIC_BYTES);
  return global ? users_of(unit, global) : (ValueList){0};
}

// In one function, or with NULL in all that are left.
static bool give_static_bytes(Unit *unit, Value function, unsigned bytes) {
  ValueList loads = reads_of_sizes(unit);
  for (size_t i = 0; i < loads.count; i++)
    if (!function || function_of(loads.items[i]) == function)
      replace_instruction(loads.items[i], const_i32(unit, bytes));
  return loads.count > 0;
}

static void apply(Unit *unit, const Plan *plan, Pool pool, ValueList *helpers) {
  ValueList variables = variables_of(unit, plan->kernel), callees = copy_reached_functions(unit, plan->kernel);
  for (size_t i = 0; i < variables.count; i++) llvm_expand_constant_users(variables.items[i]);
  for (size_t i = 0; i < callees.count; i++) {
    give_static_bytes(unit, callees.items[i], plan->static_bytes);
    ValueList instructions = instructions_of(unit, callees.items[i]);
    // A call that might write memory would pin each load of its caller.
    if (!may_need_area(&instructions)) continue;
    remove_attribute(callees.items[i], "memory"); // It now reads more than its arguments lead to.
    build_at_start(unit, callees.items[i]);
    Value index = build_call(unit, "__crosswarp_borrowed_area", unit->i32, NO_VALUES);
    list_add(unit, helpers, index);
    redirect_shared(unit, &instructions, &plan->overflow, build_area(unit, pool, index));
  }

  ValueList instructions = instructions_of(unit, plan->kernel);
  build_at_start(unit, plan->kernel);
  Value locks = build_pool(unit, pool);
  Value index = build_call(unit, "__crosswarp_borrow_area", unit->i32, VALUES(locks, const_i32(unit, POOL_AREAS)));
  list_add(unit, helpers, index);
  Value area = build_area(unit, pool, index);
  for (size_t i = 0; i < instructions.count; i++) {
    if (!LLVMIsAReturnInst(instructions.items[i])) continue;
    build_before(unit, instructions.items[i]);
    list_add(unit, helpers, build_call(unit, "__crosswarp_return_area", unit->void_type, VALUES(locks, index)));
  }
  redirect_shared(unit, &instructions, &plan->overflow, area);
  give_static_bytes(unit, plan->kernel, plan->static_bytes);
}

// For a kernel that has the option but names no dynamic shared memory. It may still ask how much it has.
static void give_sizes_alone(Unit *unit, const Plan *plan) {
  if (!LLVMGetNamedGlobal(unit->module, STATIC_BYTES)) return;
  ValueList callees = copy_reached_functions(unit, plan->kernel);
  for (size_t i = 0; i <= callees.count; i++)
    give_static_bytes(unit, i < callees.count ? callees.items[i] : plan->kernel, plan->static_bytes);
}

static void explain(Unit *unit, const Plan *plan) {
  if (has_whole_warps(unit, plan->kernel)) return; // Said of the kernel itself.
  if (plan->overflow.bytes > LARGEST_AREA)
    report_error(unit, plan->kernel, "the kernel has over %d bytes of shared memory; use global memory for it",
                 LARGEST_AREA);
  else if (option_number(unit, plan->kernel, OPTION_DYNAMIC_SHARED))
    report_remark(unit, plan->kernel, "%u bytes of shared memory are in global memory, as dynamic-shared asks",
                  plan->overflow.bytes);
  else
    report_warning(unit, plan->kernel,
                   "shared memory exceeds the %u bytes of %s's LDS, so %u bytes go to global memory, which is much "
                   "slower; use smaller tiles to avoid that",
                   unit->gpu->lds_bytes, unit->gpu->name, plan->overflow.bytes);
  report_slow_path(unit, plan->kernel, "part of its shared memory is in global memory");
}

static bool may_overflow(Unit *unit) {
  uint64_t total = 0;
  for (Value global = LLVMGetFirstGlobal(unit->module); global; global = LLVMGetNextGlobal(global))
    if (is_shared_variable(global)) total += size_of(unit, global);
  return total > unit->gpu->lds_bytes;
}

// Takes the variables out of the functions that no kernel runs, such as the originals of copies. The back end would
// keep room in the LDS for what such a function names.
static void remove_from_unreached(Unit *unit, const ValueList *variables) {
  Map is_reached = {0};
  for (const Kernel *kernel = kernels_of(unit); kernel; kernel = kernel->next) {
    ValueList reached = reached_functions(unit, kernel->function);
    list_add(unit, &reached, kernel->function);
    for (size_t i = 0; i < reached.count; i++) map_put(unit, &is_reached, reached.items[i], true);
  }
  for (size_t i = 0; i < variables->count; i++) {
    Value variable = variables->items[i];
    ValueList users = users_of(unit, variable);
    for (size_t j = 0; j < users.count; j++)
      if (LLVMIsAInstruction(users.items[j]) && !map_has(&is_reached, function_of(users.items[j])))
        replace_operand(users.items[j], variable, LLVMConstNull(LLVMTypeOf(variable)));
  }
}

static void apply_all(Unit *unit, const Plan *plans) {
  const Pool own = add_own_pool(unit, plans);
  ValueList helpers = {0}, moved = {0};
  for (const Plan *plan = plans; plan; plan = plan->next) {
    const bool is_copy = is_large_copy(plan->kernel);
    apply(unit, plan, is_copy ? linked_pool(unit) : own, &helpers);
    for (size_t i = 0; !is_copy && i < plan->overflow.variables.count; i++)
      list_add(unit, &moved, plan->overflow.variables.items[i]);
  }
  remove_from_unreached(unit, &moved);
  link_and_inline(unit, &helpers);
  // Each access has its own copy of its address, and some of LLVM's passes take the square of their number.
  for (const Plan *plan = plans; plan && unit->optimising; plan = plan->next)
    llvm_run_passes(unit->host, plan->kernel, "early-cse");
}

static bool has_dynamic(Unit *unit, const ValueList *variables) {
  for (size_t i = 0; i < variables->count; i++)
    if (!size_of(unit, variables->items[i])) return true;
  return false;
}

// Whether a kernel or a callee is among `readers`.
static bool reaches_any(Unit *unit, Value kernel, const Map *readers) {
  ValueList callees = reached_functions(unit, kernel);
  for (size_t i = 0; i < callees.count; i++)
    if (map_has(readers, callees.items[i])) return true;
  return map_has(readers, kernel);
}

static bool offer_large_copies(Unit *unit) {
  ValueList all = {0};
  for (Value global = LLVMGetFirstGlobal(unit->module); global; global = LLVMGetNextGlobal(global))
    if (is_shared_variable(global)) list_add(unit, &all, global);
  const ValueList size_reads = reads_of_sizes(unit);
  if (!has_dynamic(unit, &all) && !size_reads.count) return false;
  Map readers = {0};
  for (size_t i = 0; i < size_reads.count; i++) map_put(unit, &readers, function_of(size_reads.items[i]), true);
  for (const Kernel *kernel = kernels_of(unit); kernel; kernel = kernel->next) {
    if (has_whole_warps(unit, kernel->function) || option_number(unit, kernel->function, OPTION_DYNAMIC_SHARED))
      continue;
    const ValueList variables = variables_of(unit, kernel->function);
    if (has_dynamic(unit, &variables))
      offer_large_copy(unit, kernel->function,
                       static_bytes_of(unit, kernel->function) <= unit->gpu->lds_bytes - BOOKKEEPING_BYTES);
    else if (reaches_any(unit, kernel->function, &readers))
      offer_large_copy(unit, kernel->function, false); // It would read the size of the LDS that it was given.
  }
  return true;
}

bool lower_shared_overflow(Unit *unit) {
  Plan *plans = NULL;
  bool is_large = may_overflow(unit), changed = offer_large_copies(unit);
  for (const Kernel *kernel = kernels_of(unit); kernel; kernel = kernel->next) {
    bool has_option = option_number(unit, kernel->function, OPTION_DYNAMIC_SHARED);
    Overflow overflow = is_large || has_option ? plan_overflow(unit, kernel->function) : (Overflow){0};
    if (!overflow.bytes && !has_option) continue;
    Value launched = LLVMGetNamedFunction(unit->module, name_in_source(unit, kernel->function));
    Plan *plan = unit_alloc(unit, 1, sizeof *plan);
    *plan = (Plan){kernel->function, overflow, static_bytes_of(unit, launched), plans};
    note_overflow(unit, launched, overflow.bytes ? POOL_AREAS : 0, plan->static_bytes);
    changed = true;
    if (overflow.bytes) {
      explain(unit, plan);
      plans = plan;
    } else {
      give_sizes_alone(unit, plan);
    }
  }
  if (plans) apply_all(unit, plans);
  return give_static_bytes(unit, NULL, UINT32_MAX) || changed;
}
