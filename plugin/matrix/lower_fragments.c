// Gives meaning to the three functions that mma.h calls.
#include "plugin/ir/builder.h"
#include "plugin/matrix/fragments.h"
#include "plugin/passes.h"

enum { ARGUMENT_M, ARGUMENT_N, ARGUMENT_K };
enum { MOVE_ROLE = 3, MOVE_ELEMENT, MOVE_BY_COLUMN, MOVE_FRAGMENT, MOVE_ADDRESS, MOVE_STRIDE };
enum { SUMMATION = 3, D_ELEMENT, FACTOR_ELEMENT, C_ELEMENT, D_FRAGMENT, A_FRAGMENT, B_FRAGMENT, C_FRAGMENT };

static unsigned number(Value call, unsigned argument) {
  return LLVMConstIntGetZExtValue(LLVMGetOperand(call, argument));
}

static Shape shape_of(Value call) {
  return (Shape){number(call, ARGUMENT_M), number(call, ARGUMENT_N), number(call, ARGUMENT_K)};
}

static Value word_address(Unit *unit, Fragment fragment, Value storage, unsigned word) {
  return LLVMBuildInBoundsGEP2(unit->builder, fragment_word_type(unit, fragment), storage,
                               VALUES(const_i32(unit, word)), "");
}

static void read_words(Unit *unit, Fragment fragment, Value storage, Value *words) {
  for (unsigned i = 0; i < fragment_words(fragment); i++)
    words[i] =
        LLVMBuildLoad2(unit->builder, fragment_word_type(unit, fragment), word_address(unit, fragment, storage, i), "");
}

static void write_words(Unit *unit, Fragment fragment, Value storage, const Value *words) {
  for (unsigned i = 0; i < fragment_words(fragment); i++)
    LLVMBuildStore(unit->builder, words[i], word_address(unit, fragment, storage, i));
}

static Fragment moved_fragment(Value call) {
  return (Fragment){shape_of(call), (char)number(call, MOVE_ROLE), number(call, MOVE_ELEMENT), true};
}

static Memory memory_of(Value call) {
  return (Memory){LLVMGetOperand(call, MOVE_ADDRESS), LLVMGetOperand(call, MOVE_STRIDE), number(call, MOVE_BY_COLUMN)};
}

static void lower_load(Unit *unit, Value call) {
  Value words[MAX_FRAGMENT_WORDS] = {0};
  build_fragment_load(unit, moved_fragment(call), memory_of(call), words);
  write_words(unit, moved_fragment(call), LLVMGetOperand(call, MOVE_FRAGMENT), words);
}

static void lower_store(Unit *unit, Value call) {
  Value words[MAX_FRAGMENT_WORDS] = {0};
  read_words(unit, moved_fragment(call), LLVMGetOperand(call, MOVE_FRAGMENT), words);
  build_fragment_store(unit, moved_fragment(call), memory_of(call), words);
}

static void lower_multiply(Unit *unit, Value call) {
  Multiplication how = {.shape = shape_of(call),
                        .d = number(call, D_ELEMENT),
                        .a = number(call, FACTOR_ELEMENT),
                        .b = number(call, FACTOR_ELEMENT),
                        .c = number(call, C_ELEMENT),
                        .summation = number(call, SUMMATION)};
  Value a[MAX_FRAGMENT_WORDS], b[MAX_FRAGMENT_WORDS], c[MAX_FRAGMENT_WORDS], d[MAX_FRAGMENT_WORDS] = {0};
  read_words(unit, (Fragment){how.shape, 'a', how.a, false}, LLVMGetOperand(call, A_FRAGMENT), a);
  read_words(unit, (Fragment){how.shape, 'b', how.b, false}, LLVMGetOperand(call, B_FRAGMENT), b);
  read_words(unit, (Fragment){how.shape, 'c', how.c, false}, LLVMGetOperand(call, C_FRAGMENT), c);
  build_multiplication(unit, how, d, a, b, c);
  write_words(unit, (Fragment){how.shape, 'c', how.d, false}, LLVMGetOperand(call, D_FRAGMENT), d);
}

bool lower_fragments(Unit *unit) {
  static const struct {
    const char *name;
    void (*lower)(Unit *, Value);
  } FUNCTIONS[] = {{"__crosswarp_fragment_load", lower_load},
                   {"__crosswarp_fragment_store", lower_store},
                   {"__crosswarp_fragment_multiply", lower_multiply}};
  bool changed = false;
  for (size_t function = 0; function < sizeof FUNCTIONS / sizeof *FUNCTIONS; function++) {
    ValueList calls = calls_to(unit, FUNCTIONS[function].name);
    for (size_t i = 0; i < calls.count; i++) {
      build_before(unit, calls.items[i]);
      FUNCTIONS[function].lower(unit, calls.items[i]);
      replace_instruction(calls.items[i], NULL);
      changed = true;
    }
  }
  return changed;
}
