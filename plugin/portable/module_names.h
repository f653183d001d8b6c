// The names by which a program asks a module for its kernels and variables.
#pragma once
#include "plugin/ir/ir.h"

const char *public_name_of(Unit *unit, Value symbol);
