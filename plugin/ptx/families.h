// The whole table.
#pragma once
#include "plugin/ptx/operation/forms.h"

// Ends with NULL.
extern const Family *const PTX_FAMILIES[];

// What is known and not translated. `word` is an opcode, or a modifier with its dot.
typedef struct {
  const char *words, *reason;
} Unsupported;

// Ends with a row of zeros.
extern const Unsupported PTX_UNSUPPORTED[];
