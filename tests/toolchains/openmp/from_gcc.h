// What the CUDA file shares with a file that gcc compiles.
#pragma once
#include <omp.h>

struct Counters {
  omp_nest_lock_t lock;
  int locked, unnamed, named;
};

// Loses counts unless the caller excludes the other threads.
void add_slowly(int *counter);
// Adds to each counter under its kind of exclusion.
void count_in_gcc(Counters *counters);
// Shares a static loop among the caller's team.
void own_in_gcc(int *owners, int trips);
