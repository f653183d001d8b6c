// --stats: sums what each kernel executes.
#pragma once
#include "sim/state/observer.h"

extern const Observer STATISTICS_OBSERVER;
