// The annotate attributes of a module's functions.
#pragma once
#include "plugin/ir/ir.h"

typedef struct Annotation {
  Value symbol; // A function or a variable.
  const char *text;
  uint64_t number; // Its first argument, or 0.
  struct Annotation *next;
} Annotation;

// Those whose text starts with "crosswarp".
Annotation *our_annotations(Unit *unit);
// The table takes each kernel's address, which would keep unused kernels alive. It stays if others have entries.
bool remove_our_annotations(Unit *unit);

// Removes a variable that the front end has left, and returns its text. With -fgpu-rdc clang may add a suffix to the
// name.
const char *take_text_variable(Unit *unit, const char *name);
