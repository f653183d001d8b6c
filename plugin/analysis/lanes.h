// What is known at compile time of each of a warp's 32 lanes: values, shuffle patterns, and which lanes run a block.
#pragma once
#include "plugin/analysis/cfg.h"

// For each lane of a warp, the lane that it reads. Both warps of a wave follow the same pattern.
typedef struct {
  int8_t source[WARP_SIZE];
} Pattern;

enum { OUTSIDE_WARP = -1, ANY_LANE = -2 }; // The second is for a lane whose result no one uses.

// Whether `function` is the copy of a kernel that runs when blockDim.x is a multiple of 32 (opt_whole_warps.c).
// There the low five bits of threadIdx.x are the lane.
bool has_whole_warps(Unit *unit, Value function);
void mark_whole_warps(Unit *unit, Value copy, Value kernel);
void forget_whole_warps(Unit *unit, Value function);
// The name of a function, or of the kernel that it is such a copy of.
const char *name_in_source(Unit *unit, Value function);
bool is_thread_x(Value value);
// A mark on a value that all lanes of a warp share, though the two warps of a wave may differ.
bool is_warp_uniform(Unit *unit, Value instruction);
void mark_warp_uniform(Unit *unit, Value instruction);

// The lanes in which `condition` is true. False if that is not known for every lane.
bool find_true_lanes(Unit *unit, Value condition, uint32_t *lanes);
// The source of each lane of a shuffle. False if that is not known for every lane.
bool find_pattern(Unit *unit, Value shuffle, Pattern *pattern);
// For each node, the lanes that may run it.
uint32_t *find_running_lanes(Unit *unit, const Cfg *cfg);
// A mask in each of the 32 lanes, if that is known. Where it is made from threadIdx.x, it could not name its own lane
// unless that tells the lane.
bool find_lane_masks(Unit *unit, Value mask, uint32_t *masks);
