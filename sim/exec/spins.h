// Finds kernels that will never end.
#pragma once
#include "sim/state/block.h"

typedef enum {
  ACTIVITY_WORKING,
  ACTIVITY_POLLING,   // It reads nothing new and changes no global memory, but may be counting its tries.
  ACTIVITY_REPEATING, // Its registers, LDS and scratch have come back to an earlier state.
  ACTIVITY_COUNT
} Activity;

enum { REMEMBERED_STATES = 64 };

typedef struct {
  Activity activity;
  U64 quiet_turns, states[REMEMBERED_STATES];
  bool polled, explored; // Since the last look.
} SpinWatch;

void spin_watch_begin(SpinWatch *watch);
void spin_watch_end(SpinWatch *watch);
// Call it after each turn. It ends the run with a finding once all blocks of all devices have been stuck too long.
void spin_watch_turn(SpinWatch *watch, const Block *block);
