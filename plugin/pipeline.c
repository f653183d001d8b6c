// The order of the passes.
#include "plugin/pipeline.h"
#include "plugin/diagnostics.h"
#include "plugin/link_library.h"
#include "plugin/options.h"
#include "plugin/passes.h"

typedef bool (*Pass)(Unit *);

// clang-format off
// Everything that LLVM should optimise as ordinary code becomes that.
static const Pass EARLY[] = {
    lower_options,
    join_static_variables,
    name_symbols,
    lower_register_hints,
    separate_callees,
    lower_printf,
    lower_libm,
    lower_float_modes,
    lower_float_to_int,
    opt_powers,
    lower_float16_atomics,
    lower_builtin_variables,
    lower_arithmetic, // The last pass on the program's own code alone.
    lower_ptx,
    lower_fragments,
    lower_subnormals,
    link_library,
    describe_failures,
    lower_managed_variables,
    describe_local_managed,
    lower_constant_test,
    lower_grid,
    remove_unused_functions,
    describe_primitives, // Last: the passes above add calls.
    describe_tile_operations,
    NULL,
};

// Warp operations stay opaque until now, when unrolling has made their operands constant.
static const Pass LATE[] = {
    lower_local_managed,
    lower_named_barriers,
    opt_whole_warps, // From here on a kernel may be two functions.
    lower_progress, // From here on, threads that wait for each other are at the same call.
    lower_matrices,
    lower_subnormal_factors,
    lower_composites, // Their loops over lanes would look like hazards to lower_progress.
    lower_shared_overflow, // After all that adds shared variables.
    find_lone_atomics,
    opt_scans, // While its shuffles are still calls.
    opt_shuffles,
    lower_warp, // No opaque call is left.
    set_unset_values,
    opt_thread_ranges,
    opt_float_ranges,
    opt_loops,
    unfold_grids, // After all that reads blockIdx.
    merge_launch_sizes,
    call_whole_warps,
    lower_indirect_calls,
    lower_failures, // After all that adds traps and loops that wait.
    lower_heap,
    lower_atomics, // After all that adds atomics.
    NULL,
};

// What is right only if no optimiser looks at it again.
static const Pass LAST[] = {
    inline_whole_warps, // A kernel is one function again.
    describe_launches,
    opt_arguments,
    opt_products,
    opt_addresses,
    opt_float_to_int,
    separate_half_roundings,
    opt_lone_atomics,
    opt_bare_min_max,
    keep_zero_minus,
    lower_hostcall,
    lower_call_stack,
    lower_dynamic_stack,
    set_unset_values, // The optimiser has made new ones.
    prevent_wrong_combines,
    guard_divisions,
    prevent_reversed_dpp,
    // These add statements that the passes above would take for calls.
    unfold_flat_offsets,
    bypass_scalar_cache,
    prevent_sinking,
    latch_loop_results,
    keep_release_waits,
    pad_mfma_chains,
    pad_traps,
    remove_dead_addresses,
    avoid_faulty_features,
    NULL,
};
// clang-format on

static const Pass VARIABLES_ALONE[] = {lower_options, name_symbols, lower_managed_variables, NULL};
static const Pass HOST[] = {lower_options, name_symbols, lower_managed_uses, register_file_first, NULL};

static bool find_gpu(Unit *unit) {
  ValueList functions = defined_functions(unit);
  const char *name = NULL;
  for (size_t i = 0; i < functions.count && !name; i++) name = string_attribute(unit, functions.items[i], "target-cpu");
  if (!name) return true; // Variables alone are the same on every GPU.
  unit->gpu = gpu_named(name);
  if (!unit->gpu) {
    const char *known = GPUS[0].name;
    for (size_t i = 1; i < GPU_COUNT; i++) known = unit_format(unit, "%s, %s", known, GPUS[i].name);
    report_error(unit, NULL, "unknown GPU '%s'; pass --offload-arch with one of %s", name, known);
    return false;
  }
  if (code_object_version(unit) < 500) {
    report_error(unit, NULL, "code objects before version 5 lack the sizes of the grid; drop -mcode-object-version");
    return false;
  }
  const char *features = string_attribute(unit, functions.items[0], "target-features");
  if (features && unit->gpu->wave_size == 32 && strstr(features, "+wavefrontsize64")) {
    report_error(unit, NULL, "%s runs CUDA in waves of 32 lanes; drop -mwavefrontsize64", name);
    return false;
  }
  return true;
}

static bool run_passes(Unit *unit, const Pass *passes) {
  bool changed = false;
  for (; *passes; passes++) changed |= (*passes)(unit);
  return changed;
}

static bool run_on_unit(Unit *unit, Stage stage) {
  bool is_mixed = stage == STAGE_LINK_LATE && mixes_releases(unit);
  if (is_mixed) report_error(unit, NULL, "an object with -fgpu-rdc code comes from another release; compile it again");
  if (is_mixed || !find_gpu(unit)) {
    stop_compiling(unit);
    return true;
  }
  if (!unit->gpu) return stage == STAGE_EARLY && run_passes(unit, VARIABLES_ALONE);
  if (stage == STAGE_EARLY) return run_passes(unit, EARLY);
  bool changed = stage == STAGE_LATE && report_deferred_errors(unit);
  // Who waits for whom depends on the callers too, and relocatable code meets those only at the link.
  if (stage < STAGE_LINK_LATE && is_relocatable(unit)) return changed;
  if (stage == STAGE_LINK_LATE) changed = forget_unused_inputs(unit);
  return run_passes(unit, stage == STAGE_LATE || stage == STAGE_LINK_LATE ? LATE : LAST) || changed;
}

bool run_stage(LLVMModuleRef module, PassHost *host, Stage stage, bool optimising) {
  Unit unit;
  unit_open(&unit, module);
  unit.host = host;
  unit.optimising = optimising;
  bool changed = is_for_device(&unit) ? run_on_unit(&unit, stage) : stage == STAGE_EARLY && run_passes(&unit, HOST);
  unit_close(&unit);
  return changed;
}
