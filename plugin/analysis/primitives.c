// The table of primitives, and the lane that a shuffle reads.
#include "plugin/analysis/primitives.h"
#include "plugin/ir/builder.h"

#define PREFIX "__crosswarp_"
#define PRIMITIVE_ROW(constant, name, waits, orders, composite) {PREFIX #name, WAITS_FOR_##waits, orders, composite},
const PrimitiveInfo PRIMITIVES[PRIMITIVE_END] = {{"", WAITS_FOR_NO_ONE, false, false}, PRIMITIVE_TABLE(PRIMITIVE_ROW)};

Primitive primitive_named(const char *name) {
  if (!starts_with(name, PREFIX)) return NOT_PRIMITIVE;
  for (Primitive primitive = NOT_PRIMITIVE + 1; primitive < PRIMITIVE_END; primitive++)
    if (strcmp(name, PRIMITIVES[primitive].name) == 0) return primitive;
  return NOT_PRIMITIVE;
}

Primitive primitive_of(Value value) {
  Value callee = callee_of(value);
  return callee ? primitive_named(name_of(callee)) : NOT_PRIMITIVE;
}

bool is_shuffle(Primitive primitive) {
  return primitive >= PRIMITIVE_SHUFFLE_INDEX && primitive <= PRIMITIVE_SHUFFLE_XOR;
}

bool is_grid_query(const char *name) {
  return strcmp(name, PREFIX "thread_index") == 0 || strcmp(name, PREFIX "block_size") == 0 ||
         strcmp(name, PREFIX "block_index") == 0 || strcmp(name, PREFIX "grid_size") == 0;
}

// PTX manual, shfl.sync. A source out of range makes the lane read itself.
Value build_shuffle_source(Unit *unit, Primitive shuffle, Value lane, Value operand, Value control) {
  Value segment = build_binary_const(unit, LLVMAnd, build_binary_const(unit, LLVMLShr, control, 8), 31);
  Value within = build_binary_const(unit, LLVMXor, segment, 31);
  Value first = build_binary(unit, LLVMAnd, lane, segment);
  Value limit = build_binary(unit, LLVMOr, first, build_binary(unit, LLVMAnd, control, within));
  Value amount = build_binary_const(unit, LLVMAnd, operand, 31), source;
  switch (shuffle) {
  case PRIMITIVE_SHUFFLE_UP: source = build_binary(unit, LLVMSub, lane, amount); break;
  case PRIMITIVE_SHUFFLE_DOWN: source = build_binary(unit, LLVMAdd, lane, amount); break;
  case PRIMITIVE_SHUFFLE_XOR: source = build_binary(unit, LLVMXor, lane, amount); break;
  default: source = build_binary(unit, LLVMOr, first, build_binary(unit, LLVMAnd, amount, within)); break;
  }
  Value in_range = build_compare(unit, shuffle == PRIMITIVE_SHUFFLE_UP ? LLVMIntSGE : LLVMIntSLE, source, limit);
  return build_select(unit, in_range, source, lane);
}
