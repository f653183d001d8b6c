// Uniformity: the arguments, instructions and branches on which all the lanes that run together agree.
#pragma once
#include "plugin/ir/map.h"

// Snapshots, which outlast changes to the function. This one is for a wave, and takes each call to be divergent.
Map uniform_values(Unit *unit, Value function);
// This one knows our primitives. `group` is the size of a wave, or of a warp.
Map uniform_among(Unit *unit, Value function, unsigned group);
