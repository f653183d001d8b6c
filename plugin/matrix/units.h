// All that the passes know of a matrix unit: which products it has, the layouts that it wants, and its instructions.
#pragma once
#include "plugin/matrix/layouts.h"

typedef enum { OPERAND_A, OPERAND_B, OPERAND_SUM, OPERAND_COUNT } Operand;

// One operand of a kind of product.
typedef struct {
  Layout cuda, native;
  Type word;
} Form;

// The instruction's name, or NULL if the GPU has none for these types.
const char *native_instruction(const Unit *unit, ProductKind kind);
// Whether two such products, one after the other along k, would take fewer instructions as one.
bool gains_by_depth(const Unit *unit, ProductKind kind);
Form form_of(Unit *unit, ProductKind kind, Operand operand);
// From NVIDIA's layout. Zeros stand in for lines that the tile lacks.
Words build_native_words(Unit *unit, const Form *form, Words words);
// Operands and result are in the native layouts. The whole wave must be running.
Words build_native_product(Unit *unit, ProductKind kind, const Words operands[OPERAND_COUNT]);

// plain.c
// The exact product in ordinary arithmetic, on words in NVIDIA's layout. Returns the words of D.
Words build_plain_product(Unit *unit, const Product *product);
// The even or the odd two of a word's four 8-bit floats, as two halves.
Value build_halves_of_bytes(Unit *unit, Element element, Value word, bool odd);
