// Decides whether a pass runs on a module, and walks that for it.
#include "plugin/pipeline.h"
#include "plugin/ir/options.h"
#include "plugin/passes.h"

typedef enum { MODULES_CODE, MODULES_DEVICE, MODULES_HOST, MODULES_ANY } Modules;
typedef enum { OVER_INSTRUCTION, OVER_FUNCTION, OVER_KERNEL, OVER_MODULE } Scope;
#define OPTION_NONE OPTION_COUNT

typedef struct {
  Modules modules;
  Scope scope;
  Need need;
  Option option;
  bool (*on_module)(Unit *);
  bool (*on_value)(Unit *, Value);
} Pass;

#define FIELD_FOR_MODULE on_module
#define FIELD_FOR_KERNEL on_value
#define FIELD_FOR_FUNCTION on_value
#define FIELD_FOR_INSTRUCTION on_value

static const Pass PASSES[] = {
#define PASS(function, stage, modules, scope, need, option, summary)                                                   \
  {MODULES_##modules, OVER_##scope, NEED_##need, OPTION_##option, .FIELD_FOR_##scope = function},
#define AGAIN(function, stage)
#include "plugin/passes.def"
};

static bool takes_module(const Pass *pass, const Unit *unit) {
  switch (pass->modules) {
  case MODULES_CODE: return unit->gpu != NULL;
  case MODULES_DEVICE: return is_for_device(unit);
  case MODULES_HOST: return !is_for_device(unit);
  default: return true;
  }
}

static bool walk_function(const Pass *pass, Unit *unit, Value function) {
  if (pass->scope == OVER_KERNEL && !is_kernel(function)) return false;
  if (pass->option != OPTION_NONE && !option_is_on(unit, function, pass->option)) return false;
  if (unit->host) llvm_forget_analyses(unit->host, function);
  if (pass->scope != OVER_INSTRUCTION) return pass->on_value(unit, function);
  bool changed = false;
  const ValueList instructions = instructions_of(unit, function);
  for (size_t i = 0; i < instructions.count; i++) changed |= pass->on_value(unit, instructions.items[i]);
  return changed;
}

static bool walk_module(const Pass *pass, Unit *unit) {
  if (pass->scope == OVER_MODULE) return pass->on_module(unit);
  bool changed = false;
  const ValueList functions = defined_functions(unit);
  for (size_t i = 0; i < functions.count; i++) changed |= walk_function(pass, unit, functions.items[i]);
  return changed;
}

bool run_pass(PassId id, LLVMModuleRef module, PassHost *host, Run run) {
  const Pass *pass = &PASSES[id];
  if (pass->need != NEED_REQUIRED && !run.optimising) return false;
  Unit unit;
  unit_open(&unit, module);
  unit.host = host;
  unit.optimising = run.optimising;
  const char *target = is_for_device(&unit) ? target_name(&unit) : NULL;
  unit.gpu = target ? gpu_named(target) : NULL;
  const bool changed =
      takes_module(pass, &unit) && !(run.skips_relocatable && is_relocatable(&unit)) && walk_module(pass, &unit);
  unit_close(&unit);
  return changed;
}

bool run_pass_on_function(PassId id, Value function) {
  Unit unit;
  unit_open(&unit, LLVMGetGlobalParent(function));
  const bool changed = walk_function(&PASSES[id], &unit, function);
  unit_close(&unit);
  return changed;
}
