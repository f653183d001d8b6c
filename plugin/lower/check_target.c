// Refuses a module that the other passes or the back end could not handle.
#include "plugin/ir/builder.h"
#include "plugin/ir/diagnostics.h"
#include "plugin/ir/options.h"
#include "plugin/library/link.h"
#include "plugin/passes.h"

static const char *unknown_gpu(Unit *unit, const char *name) {
  const char *known = GPUS[0].name;
  for (size_t i = 1; i < GPU_COUNT; i++) known = unit_format(unit, "%s, %s", known, GPUS[i].name);
  return unit_format(unit, "unknown GPU '%s'; pass --offload-arch with one of %s", name, known);
}

static const char *find_problem(Unit *unit) {
  if (mixes_releases(unit)) return "an object with -fgpu-rdc code comes from another release; compile it again";
  const char *name = target_name(unit);
  if (!name) return NULL; // Variables alone are the same on every GPU.
  if (!unit->gpu) return unknown_gpu(unit, name);
  if (code_object_version(unit) < 500)
    return "code objects before version 5 lack the sizes of the grid; drop -mcode-object-version";
  const char *features = string_attribute(unit, defined_functions(unit).items[0], "target-features");
  if (features && unit->gpu->wave_size == 32 && strstr(features, "+wavefrontsize64"))
    return unit_format(unit, "%s runs CUDA in waves of 32 lanes; drop -mwavefrontsize64", name);
  return NULL;
}

// Later passes then find no GPU, and so neither run nor report the error again.
static void empty_function(Unit *unit, Value function) {
  build_at_end(unit, LLVMInsertBasicBlockInContext(unit->context, LLVMGetEntryBasicBlock(function), ""));
  LLVMSetCurrentDebugLocation2(unit->builder, NULL);
  LLVMBuildUnreachable(unit->builder);
  remove_attribute(function, "optnone");
  remove_string_attribute(function, "target-cpu");
  llvm_run_passes(unit->host, function, "unreachableblockelim");
}

bool check_target(Unit *unit) {
  const char *problem = find_problem(unit);
  if (!problem) return false;
  report(unit, SEVERITY_ERROR, NULL, problem);
  ValueList functions = defined_functions(unit);
  for (size_t i = 0; i < functions.count; i++) empty_function(unit, functions.items[i]);
  return true;
}
