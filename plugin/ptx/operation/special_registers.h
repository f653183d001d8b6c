// The table of special registers.
#pragma once
#include "plugin/ir/ir.h"

typedef struct {
  const char *name, *type, *meaning;
  Value (*read)(Unit *unit, const char *function, unsigned variant);
  const char *function;
  unsigned variant;
} SpecialRegister;
// Ends with a row of zeros. The type "v4.u32" has the axes x, y and z.
extern const SpecialRegister PTX_SPECIAL_REGISTERS[];
const SpecialRegister *special_register(const char *name);
