// Every CUDA file compiles the runtime's functions that it uses. Clang does not optimise those that are marked as
// seldom run (headers/crosswarp/runtime/types/config.h), and this pass saves the same time on what only those call.
#include "plugin/passes.h"

static bool is_cold(Value function) { return has_attribute(function, "cold") && has_attribute(function, "optnone"); }

static bool has_only_cold_callers(Value function) {
  for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use)) {
    Value user = LLVMGetUser(use);
    if (!LLVMIsAInstruction(user) || !is_cold(function_of(user))) return false;
  }
  return true;
}

static void make_cold(Unit *unit, Value function) {
  remove_attribute(function, "optsize");
  remove_attribute(function, "minsize");
  add_attribute(unit, function, "cold");
  add_attribute(unit, function, "noinline");
  add_attribute(unit, function, "optnone");
}

bool opt_cold_runtime(Unit *unit) {
  ValueList functions = defined_functions(unit), cold = {0};
  for (size_t i = 0; i < functions.count; i++)
    if (is_cold(functions.items[i]) && strstr(name_of(functions.items[i]), "__crosswarp_"))
      list_add(unit, &cold, functions.items[i]);
  const size_t marked = cold.count;
  for (size_t next = 0; next < cold.count; next++) {
    ValueList instructions = instructions_of(unit, cold.items[next]);
    for (size_t i = 0; i < instructions.count; i++) {
      Value called = LLVMIsACallInst(instructions.items[i]) || LLVMIsAInvokeInst(instructions.items[i])
                         ? LLVMIsAFunction(LLVMGetCalledValue(instructions.items[i]))
                         : NULL;
      if (!called || LLVMGetLinkage(called) != LLVMInternalLinkage || is_cold(called) ||
          has_attribute(called, "alwaysinline") || !has_only_cold_callers(called))
        continue;
      make_cold(unit, called);
      list_add(unit, &cold, called);
    }
  }
  return cold.count > marked;
}
