// Lets a kernel run whose threads have more local memory than AMD's scratch holds. Its large variables move to a pool
// in global memory, with a slot for each thread of the largest block. Smaller blocks borrow their slots side by side.
#include "headers/crosswarp/runtime/layouts/launch_layout.h"
#include "plugin/analysis/call_graph.h"
#include "plugin/analysis/lanes.h"
#include "plugin/ir/builder.h"
#include "plugin/ir/diagnostics.h"
#include "plugin/ir/kernels.h"
#include "plugin/library/link.h"
#include "plugin/llvm/instructions.h"
#include "plugin/lower/describe_launches.h"
#include "plugin/passes.h"
#include "plugin/shared_overflow/variables.h"
#include <llvm-c/Target.h>

enum { SLOTS = __CROSSWARP_LOCAL_SLOTS, LOCK_BYTES = __CROSSWARP_LOCAL_LOCK_BYTES, SLOT_ALIGNMENT = 256 };
enum { LARGE_VARIABLE = 4 << 10, ROOM_FOR_SPILLS = 2 << 10, CUDA_LIMIT = 512 << 10 };

// A wave has a little under 8 MB, and on RDNA 4 more than CUDA allows.
static uint64_t scratch_limit(const Gpu *gpu) {
  return gpu->family == GPU_RDNA4 ? UINT64_MAX : ((8U << 20) / gpu->wave_size) - ROOM_FOR_SPILLS;
}

// 0 for all but a variable of a fixed size.
static uint64_t local_bytes(Unit *unit, Value instruction) {
  uint64_t count = 0;
  if (!LLVMIsAAllocaInst(instruction) || !is_constant(LLVMGetOperand(instruction, 0), &count)) return 0;
  return count * LLVMABISizeOfType(LLVMGetModuleDataLayout(unit->module), LLVMGetAllocatedType(instruction));
}

static uint64_t frame_bytes(Unit *unit, Value function) {
  uint64_t bytes = 0;
  for (Value at = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function)); at; at = LLVMGetNextInstruction(at))
    bytes += local_bytes(unit, at);
  return bytes;
}

static bool is_private(Value value) {
  return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMPointerTypeKind &&
         LLVMGetPointerAddressSpace(LLVMTypeOf(value)) == SPACE_PRIVATE;
}

// Whether a user of such pointers means the same once they are global ones.
static bool can_follow(Value user, const Map *is_moved) {
  if (LLVMIsAMemIntrinsic(user) || llvm_is_marker(user)) return true;
  if (LLVMIsACallInst(user) || LLVMIsAReturnInst(user) || LLVMIsAPtrToIntInst(user) || LLVMIsAInsertValueInst(user) ||
      LLVMIsAInsertElementInst(user) || (LLVMIsAStoreInst(user) && map_has(is_moved, LLVMGetOperand(user, 0))))
    return false;
  for (int i = 0; i < LLVMGetNumOperands(user); i++)
    if (is_private(LLVMGetOperand(user, i)) && !map_has(is_moved, LLVMGetOperand(user, i))) return false;
  return true;
}

// The large variables, and then the pointers into them. None if they can't move, and the back end then names the
// function.
static ValueList movable_pointers(Unit *unit, Value function, ValueList *users) {
  ValueList pointers = {0}, callees = reached_functions(unit, function);
  Map is_moved = {0}, is_listed = {0};
  for (Value at = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function)); at; at = LLVMGetNextInstruction(at))
    if (local_bytes(unit, at) >= LARGE_VARIABLE) list_add(unit, &pointers, at);
  for (size_t i = 0; i < pointers.count; i++) {
    const ValueList next = users_of(unit, pointers.items[i]);
    map_put(unit, &is_moved, pointers.items[i], true);
    for (size_t j = 0; j < next.count; j++) {
      if (map_has(&is_listed, next.items[j])) continue;
      map_put(unit, &is_listed, next.items[j], true);
      list_add(unit, users, next.items[j]);
      if (is_private(next.items[j]) && !LLVMIsALoadInst(next.items[j])) list_add(unit, &pointers, next.items[j]);
    }
  }
  bool can_move = !list_has(&callees, function);
  for (size_t i = 0; i < users->count; i++) can_move &= can_follow(users->items[i], &is_moved);
  return can_move ? pointers : (ValueList){0};
}

// Adds the variables' sizes to `bytes`. `slot` leads to the thread's slot.
static void move_variables(Unit *unit, Value function, Value slot, uint64_t *bytes) {
  ValueList users = {0};
  const ValueList pointers = movable_pointers(unit, function, &users);
  if (!pointers.count) return;
  for (size_t i = 0; i < pointers.count; i++) llvm_set_type(pointers.items[i], pointer_type(unit, SPACE_GLOBAL));
  for (size_t i = 0; i < pointers.count && LLVMIsAAllocaInst(pointers.items[i]); i++) {
    const uint64_t offset = round_up(*bytes, alignment_of(pointers.items[i]));
    *bytes = offset + local_bytes(unit, pointers.items[i]);
    build_before(unit, LLVMGetNextInstruction(slot));
    replace_instruction(pointers.items[i],
                        LLVMBuildGEP2(unit->builder, unit->i8, slot, VALUES(const_i64(unit, offset)), ""));
  }
  for (size_t i = 0; i < users.count; i++) {
    Value user = users.items[i];
    if (LLVMIsAMemIntrinsic(user))
      llvm_set_memory_call_operands(user, LLVMGetOperand(user, 0), LLVMGetOperand(user, 1));
    else if (llvm_is_marker(user))
      LLVMInstructionEraseFromParent(user);
  }
}

static Value add_pool(Unit *unit, uint64_t stride) {
  Type type = LLVMArrayType2(unit->i8, LOCK_BYTES + (SLOTS * stride));
  Value pool = LLVMAddGlobalInAddressSpace(unit->module, type, "crosswarp.locals", SPACE_GLOBAL);
  LLVMSetInitializer(pool, LLVMConstNull(type));
  LLVMSetLinkage(pool, LLVMInternalLinkage);
  LLVMSetAlignment(pool, LOCK_BYTES);
  return pool;
}

// Until all the kernels' needs are known, the pool is an empty one and each call has no stride.
typedef struct {
  Value pool;
  ValueList slots, helpers;
  uint64_t stride;
} Moves;

static Value build_slot(Unit *unit, Moves *moves) {
  Value slot = build_call(unit, "__crosswarp_local_slot", pointer_type(unit, SPACE_GLOBAL),
                          VALUES(moves->pool, const_i64(unit, 0)));
  list_add(unit, &moves->slots, slot);
  return slot;
}

static void move_in_kernel(Unit *unit, Value kernel, Moves *moves) {
  const ValueList callees = copy_reached_functions(unit, kernel), instructions = instructions_of(unit, kernel);
  Value launched = LLVMGetNamedFunction(unit->module, name_in_source(unit, kernel));
  uint64_t bytes = 0;
  note_overflow(unit, launched, 1, static_bytes_of(unit, launched));
  for (size_t i = 0; i < callees.count; i++) {
    remove_attribute(callees.items[i], "memory");
    build_at_start(unit, callees.items[i]);
    move_variables(unit, callees.items[i], build_slot(unit, moves), &bytes);
  }
  for (size_t i = 0; i < instructions.count; i++) {
    if (!LLVMIsAReturnInst(instructions.items[i])) continue;
    build_before(unit, instructions.items[i]);
    list_add(unit, &moves->helpers, build_call(unit, "__crosswarp_return_slots", unit->void_type, VALUES(moves->pool)));
  }
  remove_attribute(kernel, "memory");
  build_at_start(unit, kernel);
  list_add(unit, &moves->helpers, build_call(unit, "__crosswarp_borrow_slots", unit->void_type, VALUES(moves->pool)));
  move_variables(unit, kernel, build_slot(unit, moves), &bytes);
  if (bytes > moves->stride && bytes <= CUDA_LIMIT) moves->stride = round_up(bytes, SLOT_ALIGNMENT);
  if (has_whole_warps(unit, kernel)) return; // Said of the kernel itself.
  if (bytes > CUDA_LIMIT)
    report_error(unit, kernel, "a thread has over %d bytes of local memory; use global memory for its arrays",
                 CUDA_LIMIT);
  report_remark(unit, kernel, "local memory exceeds %s's scratch, so %llu bytes of each thread are in global memory",
                unit->gpu->name, (unsigned long long)bytes);
  report_slow_path(unit, kernel, "its local memory is in global memory, and only 1,024 of its threads run at once");
}

static uint64_t stack_bytes(Unit *unit, Value kernel) {
  const ValueList callees = reached_functions(unit, kernel);
  uint64_t bytes = frame_bytes(unit, kernel);
  for (size_t i = 0; i < callees.count; i++) bytes += frame_bytes(unit, callees.items[i]);
  return bytes;
}

bool lower_large_locals(Unit *unit) {
  const ValueList functions = defined_functions(unit);
  uint64_t in_module = 0;
  for (size_t i = 0; i < functions.count; i++) in_module += frame_bytes(unit, functions.items[i]);
  if (in_module <= scratch_limit(unit->gpu)) return false;

  Moves moves = {.pool = add_pool(unit, 0)};
  for (const Kernel *kernel = kernels_of(unit); kernel; kernel = kernel->next)
    if (stack_bytes(unit, kernel->function) > scratch_limit(unit->gpu)) move_in_kernel(unit, kernel->function, &moves);
  if (moves.slots.count) LLVMReplaceAllUsesWith(moves.pool, add_pool(unit, moves.stride));
  LLVMDeleteGlobal(moves.pool);
  for (size_t i = 0; i < moves.slots.count; i++) {
    LLVMSetOperand(moves.slots.items[i], 1, const_i64(unit, moves.stride));
    list_add(unit, &moves.helpers, moves.slots.items[i]);
  }
  link_and_inline(unit, &moves.helpers);
  return true;
}
