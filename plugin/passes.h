// The passes, a file each. lower_* must run; opt_* may. Each says whether it changed the module.
#pragma once
#include "plugin/unit.h"

bool lower_options(Unit *unit);
bool name_symbols(Unit *unit);
bool separate_callees(Unit *unit);
bool lower_printf(Unit *unit);
bool lower_arithmetic(Unit *unit);
bool lower_register_hints(Unit *unit);
bool lower_libm(Unit *unit);
bool lower_float_modes(Unit *unit);
bool lower_float_to_int(Unit *unit);
bool opt_powers(Unit *unit);
bool lower_float16_atomics(Unit *unit);
bool lower_ptx(Unit *unit);
bool lower_fragments(Unit *unit);
bool lower_subnormals(Unit *unit);
bool lower_builtin_variables(Unit *unit);
bool describe_failures(Unit *unit);
bool lower_managed_variables(Unit *unit);
bool describe_local_managed(Unit *unit);
bool lower_constant_test(Unit *unit);
bool link_library(Unit *unit);
bool lower_grid(Unit *unit);
bool remove_unused_functions(Unit *unit);
bool describe_primitives(Unit *unit);
bool describe_tile_operations(Unit *unit);

bool report_deferred_errors(Unit *unit);
bool forget_unused_inputs(Unit *unit);
bool lower_local_managed(Unit *unit);
bool lower_named_barriers(Unit *unit);
bool opt_whole_warps(Unit *unit);
bool lower_progress(Unit *unit);
bool lower_matrices(Unit *unit);
bool lower_subnormal_factors(Unit *unit);
bool lower_composites(Unit *unit);
bool lower_shared_overflow(Unit *unit);
bool find_lone_atomics(Unit *unit);
bool opt_scans(Unit *unit);
bool opt_shuffles(Unit *unit);
bool lower_warp(Unit *unit);
bool lower_failures(Unit *unit);
bool lower_heap(Unit *unit);
bool lower_atomics(Unit *unit);
bool opt_thread_ranges(Unit *unit);
bool opt_float_ranges(Unit *unit);
bool opt_loops(Unit *unit);
bool merge_launch_sizes(Unit *unit);
bool call_whole_warps(Unit *unit);
bool unfold_grids(Unit *unit);

bool inline_whole_warps(Unit *unit);
bool describe_launches(Unit *unit);
bool opt_arguments(Unit *unit);
bool opt_products(Unit *unit);
bool opt_addresses(Unit *unit);
bool opt_lone_atomics(Unit *unit);
bool opt_bare_min_max(Unit *unit);
bool opt_float_to_int(Unit *unit);
bool lower_hostcall(Unit *unit);
bool lower_indirect_calls(Unit *unit);
bool lower_call_stack(Unit *unit);
bool lower_dynamic_stack(Unit *unit);

// Work-arounds for faults of clang and LLVM.
bool separate_half_roundings(Unit *unit);
bool keep_zero_minus(Unit *unit);
bool join_static_variables(Unit *unit);
bool set_unset_values(Unit *unit);
bool prevent_wrong_combines(Unit *unit);
bool guard_divisions(Unit *unit);
bool prevent_reversed_dpp(Unit *unit);
bool pad_mfma_chains(Unit *unit);
bool unfold_flat_offsets(Unit *unit);
bool bypass_scalar_cache(Unit *unit);
bool keep_release_waits(Unit *unit);
bool prevent_sinking(Unit *unit);
bool latch_loop_results(Unit *unit);
bool pad_traps(Unit *unit);
bool remove_dead_addresses(Unit *unit);
bool avoid_faulty_features(Unit *unit);

// On the host's module.
bool lower_managed_uses(Unit *unit);
bool register_file_first(Unit *unit);

// The back end calls this one, through register_in_back_end.cpp.
bool prevent_hoisting(Value function);
