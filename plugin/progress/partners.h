// Where code that runs in lockstep must test that the threads it waits for are there.
#pragma once
#include "plugin/progress/regions.h"

typedef struct {
  ValueList places; // Waits, and the branches of `groups`.
  // By the branch into a loop, the group that must enter whole. By the one at its end, the group that must leave whole.
  Map groups;
} PartnerTests;

PartnerTests plan_partner_tests(Unit *unit, const Cfg *cfg, const Zones *zones, const Hazards *hazards,
                                const Region *region);
