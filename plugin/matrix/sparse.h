// Products whose A keeps two of every four elements, as dense ones. intrinsics/matrix/sparse.c has the layouts.
#pragma once
#include "plugin/matrix/fragments.h"

// The selector, which says which lanes of a quad hold the metadata, is less than this.
unsigned sparsity_selectors(Multiplication how);
// `a` is the fragment of a factor of half the depth.
void build_sparse_multiplication(Unit *unit, Multiplication how, Value *d, const Value *a, const Value *b,
                                 const Value *c, Value metadata, unsigned selector);
