// What a program sees of a module that stands in for PTX: its kernels and variables, declared as nvcc would.
#pragma once
#include "plugin/ir/ir.h"

// The directive before each line of the module's code. NVIDIA's driver refuses it.
#define CODE_DIRECTIVE "crosswarp"
// The first such line. The number goes up whenever the passes could misread a module of an earlier release.
#define CODE_FORMAT "module 1"

// The caller frees the result.
char *outline_of(Unit *unit);
