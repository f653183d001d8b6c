// The operands of PTX's mma: where each element is, and how a test names the registers. The layouts are written out
// from the PTX ISA's formulas.
#pragma once
#include "tests/device/matrix/numbers.h"

struct Form {
  const char *name;
  int m, n, k;
  Number d, a, b, c;
};

struct Place {
  int lane, item;
};

// `line` is a row of A or a column of B, of `lines` in all.
inline Place factor_place(int lines, Number type, int line, int k) {
  int in_register = type.bits < 32 ? 32 / type.bits : 1, in_quad = 4 * in_register;
  return {line % 8 * 4 + k % in_quad / in_register,
          (k / in_quad * (lines / 8) + line / 8) * in_register + k % in_register};
}

inline Place sum_place(int row, int column) { return {row % 8 * 4 + column / 2, row / 8 * 2 + column % 2}; }

// Each thread has eight registers of each operand.
inline double at(const Packed &registers, int warp, Place place) {
  return registers[(warp * 32 + place.lane) * 8 * (registers.type.bits == 64 ? 1 : 32 / registers.type.bits) +
                   place.item];
}

inline size_t elements(Number type) { return (size_t)WARPS * 32 * 8 * (type.bits == 64 ? 1 : 32 / type.bits); }

// The registers that an instruction names, by their count.
#define D2 "{%0, %1}"
#define D4 "{%0, %1, %2, %3}"
#define D8 "{%0, %1, %2, %3, %4, %5, %6, %7}"
#define A1 "{%8}"
#define A2 "{%8, %9}"
#define A4 "{%8, %9, %10, %11}"
#define A8 "{%8, %9, %10, %11, %12, %13, %14, %15}"
#define B1 "{%16}"
#define B2 "{%16, %17}"
#define B4 "{%16, %17, %18, %19}"
#define C2 "{%20, %21}"
#define C4 "{%20, %21, %22, %23}"
#define C8 "{%20, %21, %22, %23, %24, %25, %26, %27}"
#define FOUR(constraint, x, i)                                                                                         \
  constraint((x)[i]), constraint((x)[(i) + 1]), constraint((x)[(i) + 2]), constraint((x)[(i) + 3])
#define EIGHT(constraint, x) FOUR(constraint, x, 0), FOUR(constraint, x, 4)
#define JOIN(a, b) a##b
#define KERNEL_NAME(line) JOIN(kernel_on_line_, line)

static void (*checks[64])();
static int check_count;
#define CHECK_LATER(...)                                                                                               \
  static const int JOIN_LINE(__LINE__) = (checks[check_count] = [] { __VA_ARGS__; }, check_count++);
#define JOIN_LINE(line) JOIN(check_on_line_, line)
