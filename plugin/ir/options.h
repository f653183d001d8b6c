// What users can set for a file or a kernel (docs/tuning.md). Settings are kept as function attributes.
#pragma once
#include "plugin/ir/ir.h"

typedef enum {
  REQUEST, // Off unless asked for.
  TUNING,  // On, and never changes a result. tuning=off switches all of these off.
  SAFETY,  // On. Switching it off is a promise about the program.
  NUMBER,  // 0 unless given.
} OptionKind;

#define OPTION_TABLE(X)                                                                                                \
  X(OPTION_TUNE_SHUFFLES, "tune-shuffles", TUNING)                                                                     \
  X(OPTION_TUNE_SCANS, "tune-scans", TUNING)                                                                           \
  X(OPTION_WHOLE_WARPS, "whole-warps", TUNING)                                                                         \
  X(OPTION_MERGE_BARRIERS, "merge-barriers", TUNING)                                                                   \
  X(OPTION_LOCKSTEP_FIRST, "lockstep-first", TUNING)                                                                   \
  X(OPTION_LONE_ATOMICS, "lone-atomics", TUNING)                                                                       \
  X(OPTION_BARE_MIN_MAX, "bare-min-max", TUNING)                                                                       \
  X(OPTION_RAISE_MATRICES, "raise-matrices", TUNING)                                                                   \
  X(OPTION_TUNE_ADDRESSES, "tune-addresses", TUNING)                                                                   \
  X(OPTION_UNROLL_LOOPS, "unroll-loops", TUNING)                                                                       \
  X(OPTION_GATHER_ARGUMENTS, "gather-arguments", TUNING)                                                               \
  X(OPTION_BATCH_LOADS, "batch-loads", TUNING)                                                                         \
  X(OPTION_TUNE_DIVISIONS, "tune-divisions", TUNING)                                                                   \
  X(OPTION_DEVICE_ATOMICS, "device-atomics", TUNING)                                                                   \
  X(OPTION_PACK_ARRAYS, "pack-arrays", TUNING)                                                                         \
  X(OPTION_SMALL_BLOCKS, "small-blocks", TUNING)                                                                       \
  X(OPTION_JOIN_PRODUCTS, "join-products", TUNING)                                                                     \
  X(OPTION_VALUE_RANGES, "value-ranges", TUNING)                                                                       \
  X(OPTION_INDEPENDENT_THREADS, "independent-threads", SAFETY)                                                         \
  X(OPTION_HOST_MEMORY_ATOMICS, "host-memory-atomics", SAFETY)                                                         \
  X(OPTION_DEFINED_ARITHMETIC, "defined-arithmetic", SAFETY)                                                           \
  X(OPTION_KEEP_SUBNORMALS, "keep-subnormals", SAFETY)                                                                 \
  X(OPTION_LARGE_SHARED, "large-shared", SAFETY)                                                                       \
  X(OPTION_FAST_MATH, "fast-math", REQUEST)                                                                            \
  X(OPTION_ROUND_AS_AMPERE, "round-as-ampere", REQUEST)                                                                \
  X(OPTION_ARRAY_GAPS, "array-gaps", REQUEST)                                                                          \
  X(OPTION_MAX_REGISTERS, "max-registers", NUMBER)                                                                     \
  X(OPTION_RECURSION_DEPTH, "recursion-depth", NUMBER)                                                                 \
  X(OPTION_DYNAMIC_SHARED, "dynamic-shared", NUMBER)

#define OPTION_CONSTANT(constant, name, kind) constant,
typedef enum { OPTION_TABLE(OPTION_CONSTANT) OPTION_COUNT } Option;
#undef OPTION_CONSTANT

bool option_is_set(Unit *unit, Value function, Option option);
bool option_is_on(Unit *unit, Value function, Option option);
unsigned option_number(Unit *unit, Value function, Option option);
void copy_option(Unit *unit, Value from, Value to, Option option);

// Applies one "name=value" to `functions`, or reports what is wrong with it.
void apply_setting(Unit *unit, const char *setting, const ValueList *functions, Value where);
// Cuts the next setting off a list. NULL at the end.
char *next_setting(Unit *unit, const char **list);

// Whether the module is compiled with -fgpu-rdc.
bool is_relocatable(Unit *unit);
void mark_relocatable(Unit *unit);
// Whether it holds such code from another release.
bool mixes_releases(Unit *unit);
