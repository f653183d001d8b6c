// Links what the module needs of the intrinsics library, and specialises it for the GPU.
#include "plugin/library/link.h"
#include "plugin/analysis/primitives.h"
#include "plugin/analysis/waits.h"
#include "plugin/ir/builder.h"
#include "plugin/ir/diagnostics.h"
#include "plugin/library/bitcode.h"
#include "plugin/llvm/functions.h"
#include "plugin/llvm/globals.h"
#include "plugin/llvm/versions.h"

static bool needs_library(Unit *unit) {
  for (Value function = LLVMGetFirstFunction(unit->module); function; function = LLVMGetNextFunction(function))
    if (LLVMIsDeclaration(function) && LLVMGetFirstUse(function) && !LLVMGetIntrinsicID(function) &&
        !primitive_named(name_of(function)) && !is_grid_query(name_of(function)))
      return true;
  return false;
}

unsigned code_object_version(Unit *unit) {
  static const char KEY[] = "amdhsa_code_object_version";
  LLVMMetadataRef flag = LLVMGetModuleFlag(unit->module, KEY, strlen(KEY));
  return flag ? LLVMConstIntGetZExtValue(LLVMGetOperand(LLVMMetadataAsValue(unit->context, flag), 0)) : 500;
}

// The constants on which ROCm's device libraries and ours branch.
static void define_controls(Unit *unit, bool flush) {
  const struct {
    const char *name;
    unsigned value;
  } controls[] = {
      {"__oclc_ISA_version", unit->gpu->isa_version},
      {"__oclc_ABI_version", code_object_version(unit)},
      {"__oclc_wavefrontsize64", unit->gpu->wave_size == 64},
      {"__oclc_wavefrontsize_log2", unit->gpu->wave_size == 64 ? 6 : 5},
      {"__oclc_daz_opt", flush},
      {"__oclc_finite_only_opt", false},
      {"__oclc_unsafe_math_opt", false},
      {"__oclc_correctly_rounded_sqrt32", true},
  };
  for (size_t i = 0; i < sizeof controls / sizeof *controls; i++) {
    Value global = LLVMGetNamedGlobal(unit->module, controls[i].name);
    if (!global || !LLVMIsDeclaration(global)) continue;
    LLVMSetInitializer(global, LLVMConstInt(LLVMGlobalGetValueType(global), controls[i].value, false));
    LLVMSetGlobalConstant(global, true);
    LLVMSetLinkage(global, LLVMInternalLinkage);
    LLVMSetVisibility(global, LLVMDefaultVisibility);
  }
}

bool link_needed_in_mode(Unit *unit, bool flush) {
  if (!needs_library(unit)) return false;
  ValueList functions = defined_functions(unit), linked = {0};
  Map is_own = {0};
  for (size_t i = 0; i < functions.count; i++) map_put(unit, &is_own, functions.items[i], true);
  if (!llvm_link_needed(unit->module, library_start, library_end - library_start)) {
    report_error(unit, NULL, "this clang can't read the plugin's library; rebuild the plugin for it");
    return false;
  }
  functions = defined_functions(unit);
  for (size_t i = 0; i < functions.count; i++)
    if (!map_has(&is_own, functions.items[i])) list_add(unit, &linked, functions.items[i]);
  define_controls(unit, flush);
  for (size_t i = 0; i < linked.count; i++) {
    set_string_attribute(unit, linked.items[i], "target-cpu", unit->gpu->name);
    keep_in_lockstep(unit, linked.items[i]);
    // ocml leaves the mode open, and would test it at run time wherever it is not inlined.
    llvm_set_denormal_mode(linked.items[i], flush);
    // Branches for other GPUs hold instructions that the back end can't select for this one.
    if (!unit->optimising) llvm_run_passes(unit->host, linked.items[i], "instsimplify,simplifycfg");
  }
  if (!unit->optimising) llvm_run_passes(unit->host, NULL, "globaldce");
  return true;
}

bool link_needed(Unit *unit) {
  ValueList own = defined_functions(unit);
  return own.count && link_needed_in_mode(unit, llvm_flushes_denormals(own.items[0]));
}

// No function of the library is recursive.
static void inline_whole(Unit *unit, Value call) {
  Value callee = callee_of(call);
  if (!callee || LLVMIsDeclaration(callee) || has_attribute(callee, "strictfp")) return;
  ValueList instructions = instructions_of(unit, callee);
  for (size_t i = 0; i < instructions.count; i++) inline_whole(unit, instructions.items[i]);
  llvm_inline_call(call);
}

void link_and_inline(Unit *unit, const ValueList *calls) {
  link_needed(unit);
  for (size_t i = 0; i < calls->count && unit->optimising; i++) inline_whole(unit, calls->items[i]);
  llvm_run_passes(unit->host, NULL, "globaldce");
}
