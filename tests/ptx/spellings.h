// Spells out instructions from the rows of the table, for the generated tests and the fuzzer.
#pragma once
#include "plugin/ptx/families.h"
#include "plugin/ptx/match.h"

// Seeded, and the same everywhere.
unsigned random_below(uint64_t *state, unsigned limit);

// How many spellings a row has, and how many it takes to use each word; for cvt, each pair of types.
uint64_t spelling_count(const Form *form);
unsigned covering_count(const Form *form);
// Spelling `index` of all, or of the covering ones. It is matched with the row, and has no operands.
Match *spell(Arena *arena, const Form *form, uint64_t index);
Match *spell_covering(Arena *arena, const Form *form, unsigned index);
// NULL stands for none.
const char *random_selector(Arena *arena, const Selectors *selectors, uint64_t *random);

// Whether a row needs a hand-written test, since one thread's inputs and outputs don't show what it does.
bool needs_own_test(const Form *form);
