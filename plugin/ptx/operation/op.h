// One instruction on its way to IR: what the function in a row of the table is given.
#pragma once
#include "plugin/ir/formula.h"
#include "plugin/ptx/operation/forms.h"
#include "plugin/ptx/operation/frame.h"

// The sources arrive checked and typed: floats as floats, f16x2 and .v4 as vectors, addresses as pointers. One that was
// left out is NULL. The function returns the result, in any type of the right size.
struct Op {
  Unit *unit;
  Frame *frame;
  Match match;
  const PtxType *type; // T
  int variant;
  union {
    Value sources[MAX_SOURCES];
    struct {
      Value a, b, c, d;
    };
  };
  Value predicate; // the p of d|p, for the function to set
  const char *problem;
};

static inline bool has(const Op *op, const char *modifier) { return has_modifier(op->match.instruction, modifier); }
static inline int which(const Op *op, const char *words) { return which_modifier(op->match.instruction, words); }
// Makes the instruction a compile error. Returns NULL.
__attribute__((format(printf, 2, 3))) Value refuse(Op *op, const char *format, ...);
