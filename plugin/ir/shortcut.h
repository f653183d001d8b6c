// A cheaper way to an instruction's result, for the usual case. The instruction stays for the rare one.
#pragma once
#include "plugin/ir/ir.h"

// New code then goes into the usual way, until end_shortcut is given its result.
Block begin_shortcut(Unit *unit, Value instruction, Value is_rare);
void end_shortcut(Unit *unit, Value instruction, Block usual, Value result);
