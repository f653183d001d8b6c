// What the primitives are, and what LLVM may assume of them while they are opaque.
#include "plugin/primitives.h"
#include "plugin/builder.h"
#include "plugin/llvm_extras.h"
#include "plugin/passes.h"

#define PREFIX "__crosswarp_"
#define PRIMITIVE_ROW(constant, name, waits, orders, composite) {PREFIX #name, WAITS_FOR_##waits, orders, composite},
const PrimitiveInfo PRIMITIVES[PRIMITIVE_END] = {{"", WAITS_FOR_NO_ONE, false, false}, PRIMITIVE_TABLE(PRIMITIVE_ROW)};

Primitive primitive_named(const char *name) {
  if (strncmp(name, PREFIX, strlen(PREFIX)) != 0) return NOT_PRIMITIVE;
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

bool describe_primitives(Unit *unit) {
  bool changed = false;
  for (Primitive primitive = NOT_PRIMITIVE + 1; primitive < PRIMITIVE_END; primitive++) {
    Value function = LLVMGetNamedFunction(unit->module, PRIMITIVES[primitive].name);
    if (!function) continue;
    add_attribute(unit, function, "nounwind");
    add_attribute(unit, function, "willreturn");
    add_attribute(unit, function, "nofree");
    changed = true;
    if (primitive == PRIMITIVE_LANE) {
      remove_attribute(function, "convergent");
      add_attribute(unit, function, "speculatable");
      llvm_set_memory_use(function, TOUCHES_NOTHING);
      llvm_set_result_limit(function, WARP_SIZE);
      ValueList calls = calls_to(unit, PRIMITIVES[primitive].name);
      unsigned convergent = LLVMGetEnumAttributeKindForName("convergent", strlen("convergent"));
      for (size_t i = 0; i < calls.count; i++)
        LLVMRemoveCallSiteEnumAttribute(calls.items[i], LLVMAttributeFunctionIndex, convergent);
      continue;
    }
    add_attribute(unit, function, "convergent");
    // A call whose result is unused must stay: its thread still offers a value to the others.
    llvm_set_memory_use(function, PRIMITIVES[primitive].orders_memory ? TOUCHES_ANYTHING : TOUCHES_HIDDEN_STATE);
    if (!PRIMITIVES[primitive].orders_memory) add_attribute(unit, function, "nocallback");
  }
  return changed;
}
