// Matrix operations of CUDA's shapes as operations on tiles. mma.h and PTX share these.
//
// A fragment is a list of words in the order of PTX's mma (PTX ISA, "Matrix Fragments for mma.m16n8k16" and its kin).
// A double is one word here.
#pragma once
#include "plugin/matrix/tiles.h"

typedef struct {
  unsigned m, n, k;
} Shape;

typedef struct {
  Shape shape;
  char role; // 'a', 'b', or 'c' for an accumulator.
  Element element;
  bool is_wmma; // Then a factor of halves is repeated to fill eight words.
} Fragment;

typedef enum { SUM_PLAIN = '+', SUM_SATURATING = 's', SUM_XOR = '^', SUM_AND = '&' } Summation;

typedef struct {
  Shape shape;
  Element d, a, b, c;
  Summation summation;
} Multiplication;

enum { MAX_FRAGMENT_WORDS = 8 };

unsigned fragment_words(Fragment fragment);
Type fragment_word_type(Unit *unit, Fragment fragment);

void build_multiplication(Unit *unit, Multiplication how, Value *d, const Value *a, const Value *b, const Value *c);

typedef struct {
  Value address, stride; // The stride counts elements.
  bool by_column;
} Memory;

void build_fragment_load(Unit *unit, Fragment fragment, Memory memory, Value *words);
void build_fragment_store(Unit *unit, Fragment fragment, Memory memory, const Value *words);
