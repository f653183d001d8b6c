// Reports of faults in a kernel. All but the report of a trap end the run.
#pragma once
#include "sim/state/wave.h"

enum { NO_THREAD = MAX_LANES }; // Stands for the first active lane.

__attribute__((format(printf, 4, 5))) _Noreturn void finding(const Wave *wave, unsigned lane, const char *title,
                                                             const char *format, ...);

// An earlier access to the same memory.
typedef struct {
  const char *verb;
  const Wave *wave;
  unsigned lane;
  U64 pc;
} Rival;

_Noreturn void report_race(const Wave *wave, unsigned lane, const char *verb, U32 offset, Rival rival);
_Noreturn void report_stuck_block(const Block *block);
// `text` is empty if the bytes are no instruction at all.
_Noreturn void report_unknown_instruction(const Wave *wave, const char *text);
void report_trap(const Wave *wave);
