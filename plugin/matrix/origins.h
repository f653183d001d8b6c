// Where a word comes from, behind the casts and vectors that it has passed through.
#pragma once
#include "plugin/matrix/layouts.h"

enum { WHOLE_VALUE = -1 };

// An element of a vector, or the whole value. It is NULL for a word that the tile does not have.
typedef struct {
  Value value;
  int index;
} Origin;

// For each slot of a tile in NVIDIA's layout.
typedef struct {
  Origin at[TILE_WORDS];
} Origins;

static inline bool same_origin(Origin left, Origin right) {
  return left.value == right.value && left.index == right.index;
}
bool same_origins(const Origins *left, const Origins *right);

// The arithmetic on floats that raising follows from a sum.
bool is_sum_arithmetic(Value instruction);

Origin origin_of(Origin word);
// `argument` is PRODUCT_A, PRODUCT_B or PRODUCT_C.
Origins operand_origins(Value product, unsigned argument);
Origins result_origins(Value product);
// LLVM may keep several words in one vector or long integer. This gives each a phi of its own, if there are any.
bool split_wide_phis(Unit *unit, Value function);
// The word as `type`, at the builder's place.
Value build_origin(Unit *unit, Origin word, Type type);
