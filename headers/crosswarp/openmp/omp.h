// gcc's omp.h in place of clang's, whose locks have other sizes. The nvcc adapter puts this folder on the path.
#pragma once

// Clang's attribute does not take the function that frees.
#define __malloc__(...) __malloc__
#include __CROSSWARP_GCC_OMP_H
#undef __malloc__
