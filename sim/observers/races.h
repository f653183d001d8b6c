// --check: finds races on LDS, and reads of LDS that the block has not written.
#pragma once
#include "sim/state/observer.h"

extern const Observer RACE_OBSERVER;
