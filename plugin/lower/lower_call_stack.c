// The back end sizes a kernel's stack exactly only if it knows each function that is called, and that none recurses.
// Otherwise HIP takes the larger of the kernel's own frame and the stack limit, and HIP 6.3 no more than 16 KB.
#include "plugin/analysis/call_graph.h"
#include "plugin/ir/builder.h"
#include "plugin/llvm/functions.h"
#include "plugin/passes.h"
#include <llvm-c/Target.h>

enum { MOST_TARGETS = 256, SMALL_FRAME = 256 };

static bool has_large_frame(Unit *unit, Value function) {
  uint64_t bytes = 0;
  for (Value at = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function)); at; at = LLVMGetNextInstruction(at))
    if (LLVMIsAAllocaInst(at))
      bytes += LLVMABISizeOfType(LLVMGetModuleDataLayout(unit->module), LLVMGetAllocatedType(at));
  return bytes > SMALL_FRAME;
}

// As in CUDA, a pointer can only lead to a function of the same module.
static bool call_by_name(Unit *unit, Value call, const ValueList *address_taken) {
  ValueList targets = {0};
  for (size_t i = 0; i < address_taken->count && targets.count <= MOST_TARGETS; i++)
    if (LLVMGlobalGetValueType(address_taken->items[i]) == LLVMGetCalledFunctionType(call))
      list_add(unit, &targets, address_taken->items[i]);
  if (!targets.count || targets.count > MOST_TARGETS) return false;
  for (size_t i = 0; i < targets.count; i++) llvm_promote_call(call, targets.items[i]);
  replace_by_trap(unit, call);
  return true;
}

// A chain of comparisons is slower than a jump, so this is only for modules whose frames could overrun a guess.
bool lower_indirect_calls(Unit *unit) {
  ValueList functions = defined_functions(unit), address_taken = {0};
  bool is_needed = !unit->optimising, changed = false;
  for (size_t i = 0; i < functions.count; i++) {
    if (is_address_taken(functions.items[i])) list_add(unit, &address_taken, functions.items[i]);
    is_needed |= has_large_frame(unit, functions.items[i]);
  }
  for (size_t i = 0; i < functions.count && is_needed && address_taken.count; i++) {
    ValueList instructions = instructions_of(unit, functions.items[i]);
    for (size_t j = 0; j < instructions.count; j++)
      if (is_indirect_call(instructions.items[j])) changed |= call_by_name(unit, instructions.items[j], &address_taken);
  }
  return changed;
}

static bool calls_only_known(Unit *unit, Value function) {
  ValueList instructions = instructions_of(unit, function);
  for (size_t i = 0; i < instructions.count; i++) {
    Value instruction = instructions.items[i], callee = callee_of(instruction);
    if (is_function_call(instruction) && !(callee && has_attribute(callee, "norecurse"))) return false;
  }
  return true;
}

bool lower_call_stack(Unit *unit) {
  // Where it must still guess, CUDA's default limit comes on top of the frames that it knows.
  llvm_set_option("amdgpu-assume-external-call-stack-size", "1024");
  bool changed = false;
  ValueList functions = defined_functions(unit);
  for (bool grew = true; grew; changed |= grew) {
    grew = false;
    // Clang emits callers before their callees.
    for (size_t i = functions.count; i-- > 0;) {
      if (has_attribute(functions.items[i], "norecurse") || !calls_only_known(unit, functions.items[i])) continue;
      add_attribute(unit, functions.items[i], "norecurse");
      grew = true;
    }
  }
  return changed;
}
