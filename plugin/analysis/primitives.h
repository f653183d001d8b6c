// The operations of headers/crosswarp/primitives.h that stay opaque calls until the late stage.
#pragma once
#include "plugin/ir/ir.h"

// Whom a call waits for. Those that wait for a warp take its mask as their first argument.
typedef enum { WAITS_FOR_NO_ONE, WAITS_FOR_WARP, WAITS_FOR_BLOCK } Waits;

// A composite is made of the others, by a function of the intrinsics library with "_body" after its name.
//
//      constant  name  waits for  orders memory  composite
#define PRIMITIVE_TABLE(X)                                                                                             \
  X(LANE, lane, NO_ONE, false, false)                                                                                  \
  X(ACTIVE_MASK, active_mask, NO_ONE, false, false)                                                                    \
  X(PARTNERS_READY, partners_ready, NO_ONE, false, true)                                                               \
  X(SHUFFLE_INDEX, shuffle_index, WARP, false, false)                                                                  \
  X(SHUFFLE_UP, shuffle_up, WARP, false, false)                                                                        \
  X(SHUFFLE_DOWN, shuffle_down, WARP, false, false)                                                                    \
  X(SHUFFLE_XOR, shuffle_xor, WARP, false, false)                                                                      \
  X(BALLOT, ballot, WARP, false, false)                                                                                \
  X(MATCH32, match32, WARP, false, true)                                                                               \
  X(MATCH64, match64, WARP, false, true)                                                                               \
  X(REDUCE_ADD, reduce_add, WARP, false, true)                                                                         \
  X(REDUCE_AND, reduce_and, WARP, false, true)                                                                         \
  X(REDUCE_OR, reduce_or, WARP, false, true)                                                                           \
  X(REDUCE_XOR, reduce_xor, WARP, false, true)                                                                         \
  X(REDUCE_UMIN, reduce_umin, WARP, false, true)                                                                       \
  X(REDUCE_UMAX, reduce_umax, WARP, false, true)                                                                       \
  X(REDUCE_SMIN, reduce_smin, WARP, false, true)                                                                       \
  X(REDUCE_SMAX, reduce_smax, WARP, false, true)                                                                       \
  X(PRODUCT, product, WARP, false, false)                                                                              \
  X(PRODUCT64, product64, WARP, false, false)                                                                          \
  X(ROW_LOAD, row_load, WARP, false, false)                                                                            \
  X(STRIDED_LOAD, strided_load, WARP, false, false)                                                                    \
  X(SYNC_WARP, sync_warp, WARP, true, false)                                                                           \
  X(SYNC_BLOCK, sync_block, BLOCK, true, false)                                                                        \
  X(SYNC_BLOCK_COUNT, sync_block_count, BLOCK, true, true)                                                             \
  X(NAMED_BARRIER, named_barrier, BLOCK, true, false)                                                                  \
  X(SYNC_GRID, sync_grid, BLOCK, true, true)

#define PRIMITIVE_CONSTANT(constant, name, waits, orders, composite) PRIMITIVE_##constant,
typedef enum { NOT_PRIMITIVE, PRIMITIVE_TABLE(PRIMITIVE_CONSTANT) PRIMITIVE_END } Primitive;
#undef PRIMITIVE_CONSTANT

typedef struct {
  const char *name;
  Waits waits;
  bool orders_memory, is_composite;
} PrimitiveInfo;
extern const PrimitiveInfo PRIMITIVES[PRIMITIVE_END];

enum { SHUFFLE_MASK, SHUFFLE_VALUE, SHUFFLE_OPERAND, SHUFFLE_CONTROL, MAX_PRIMITIVE_ARGUMENTS };
enum { BARRIER_COUNT = 16 }; // Of named barriers.

Primitive primitive_named(const char *name);
// The primitive that `value` is a call to.
Primitive primitive_of(Value value);
bool is_shuffle(Primitive primitive);
// The operations of matrix/tiles.h. All of a warp must run the same call, so none can wait for one in another branch.
static inline bool is_aligned(Primitive primitive) {
  return primitive >= PRIMITIVE_PRODUCT && primitive <= PRIMITIVE_STRIDED_LOAD;
}
// The names that lower_grid gives meaning to.
bool is_grid_query(const char *name);

// The lane of its warp that a shuffle reads, for this lane. Constant arguments give a constant.
Value build_shuffle_source(Unit *unit, Primitive shuffle, Value lane, Value operand, Value control);
