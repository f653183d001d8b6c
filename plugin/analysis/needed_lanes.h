// In which lanes a value is ever used. A sum that only lane 0 stores need not be right in the other 31.
#pragma once
#include "plugin/analysis/cfg.h"

typedef struct {
  Unit *unit;
  Cfg cfg;
  uint32_t *running;
  Map index; // By instruction, into `needed`.
  uint32_t *needed;
} NeededLanes;

NeededLanes needed_lanes_of(Unit *unit, Value function);
// Answers are remembered, so ask before changing the users of an instruction.
uint32_t needed_lanes(NeededLanes *lanes, Value instruction);
