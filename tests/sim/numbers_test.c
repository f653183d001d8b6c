// The small floats, checked against their definition at every value and every midpoint.
#include "sim/support/numbers.h"
#include "sim/support/support.h"
#include "tests/support/test.h"
#include <math.h>

TEST(Numbers, HalvesWidenAsTheCompilerWidensThem) {
  for (U32 code = 0; code <= UINT16_MAX; code++) {
    F64 got = widen(code, HALF), want = __builtin_bit_cast(_Float16, (U16)code);
    if (!EXPECT_THAT(isnan(want) ? isnan(got) : f64_bits(got) == f64_bits(want), "%#x is %a", code, got)) return;
  }
}

TEST(Numbers, FormatsHaveTheirPublishedLimits) {
  EXPECT_NEAR(widen(0x7e, FP8), 448, 0);
  EXPECT_NEAR(widen(0x7b, BF8), 57344, 0);
  EXPECT_NEAR(widen(0x7f, FP8_FNUZ), 240, 0);
  EXPECT_NEAR(widen(0x7f, BF8_FNUZ), 57344, 0);
  EXPECT_NEAR(widen(0x1f, FP6), 7.5, 0);
  EXPECT_NEAR(widen(0x1f, BF6), 28, 0);
  EXPECT_NEAR(widen(0x7, FP4), 6, 0);
  EXPECT_EQ(narrow(1e9, HALF, ROUND_NEAREST), 0x7c00);
  EXPECT_EQ(narrow(-1e9, HALF, ROUND_UP), 0xfbff);
  EXPECT_EQ(narrow(1e9, FP8, ROUND_NEAREST), 0x7f);
  EXPECT_EQ(narrow(1e9, FP8_FNUZ, ROUND_NEAREST), 0x80);
  EXPECT_EQ(narrow(-0.0, FP8_FNUZ, ROUND_NEAREST), 0);
  EXPECT_EQ(narrow(1e9, FP4, ROUND_NEAREST), 7);
}

static bool rounds_between(U32 code, Format format) {
  F64 low = widen(code, format), middle = (low + widen(code + 1, format)) / 2;
  U32 sign = 1U << (format_bits(format) - 1);
  return narrow(low, format, ROUND_UP) == code && narrow(nextafter(low, INFINITY), format, ROUND_UP) == code + 1 &&
         narrow(nextafter(middle, 0), format, ROUND_NEAREST) == code &&
         narrow(middle, format, ROUND_NEAREST) == code + code % 2 &&
         narrow(nextafter(middle, INFINITY), format, ROUND_NEAREST) == code + 1 &&
         narrow(middle, format, ROUND_TO_ZERO) == code && narrow(-middle, format, ROUND_DOWN) == (sign | (code + 1));
}

TEST(Numbers, NarrowingRoundsOnceInEveryMode) {
  const Format FORMATS[] = {HALF, BFLOAT, FP8, BF8, FP8_FNUZ, BF8_FNUZ, FP6, BF6, FP4};
  for (size_t i = 0; i < COUNT(FORMATS); i++)
    for (U32 code = 0; widen(code + 1, FORMATS[i]) > 0 && isfinite(widen(code + 1, FORMATS[i])); code++)
      if (!EXPECT_THAT(rounds_between(code, FORMATS[i]), "format %zu, after code %#x", i, code)) break;
}
