// A copy of a function that runs in lockstep for as long as no thread has to wait for another of its wave. Lanes that
// would have to are parked. Once the rest are parked or through, the scheduler resumes them in the original.
#pragma once
#include "plugin/progress/partners.h"
#include "plugin/progress/segments.h"

typedef struct {
  Block start;        // No branch leads here yet.
  Block end;          // An open block, for the lanes that are through.
  Value living;       // The wave's lanes at the start.
  bool awaits_writes; // Whether a parked lane could wait for what another writes.
  Entrances parks;    // Into the original.
} LockstepCopy;

// `spin_loops` holds the headers of those loops. The function's entry block is not copied.
LockstepCopy copy_for_lockstep(Unit *unit, Value function, const PartnerTests *tests, const Map *spin_loops,
                               const Hazards *hazards);
