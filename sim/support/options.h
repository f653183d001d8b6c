// The options of a run. crosswarp-sim checks them and hands them to the library in the environment.
#pragma once
#include "gpus/gpus.h"
#include <stdint.h>

enum { MAX_DEVICES = 8 };

typedef struct {
  const Gpu *gpus[MAX_DEVICES];
  const char *stats_path;
  uint64_t devices, threads, seed, spin_limit;
  bool check, seeded, no_pcie_atomics;
} Options;

typedef struct {
  const char *flag, *variable, *argument, *help;
  bool (*parse)(const char *text, Options *options);
} Option;

extern const Option OPTION_TABLE[]; // Ends in a row without a flag.

// Reads the environment once. A bad value ends the run.
const Options *options(void);
