// Rules that floats and doubles share. float.c includes this once for each, as Real.
// BY_WIDTH(for floats, for doubles) picks a constant.

OVERLOAD Real quiet(Real x) { return BY_WIDTH(bits_f32(f32_bits(x) | 1U << 22), bits_f64(f64_bits(x) | 1ULL << 51)); }
OVERLOAD int biased_exponent(Real x) { return (int)BY_WIDTH(f32_bits(x) >> 23 & 0xff, f64_bits(x) >> 52 & 0x7ff); }

// All kinds of minimum and maximum put -0 below +0; they differ on NaN.
OVERLOAD Real lesser(Real a, Real b) { return a < b || (a == b && signbit(a)) ? a : b; }
OVERLOAD Real greater(Real a, Real b) { return a > b || (a == b && !signbit(a)) ? a : b; }
OVERLOAD Real median(Real a, Real b, Real c) { return greater(lesser(a, b), lesser(greater(a, b), c)); }

OVERLOAD Real unless_nan(Real a, Real b, Real result) {
  return isnan(a) ? (isnan(b) ? quiet(a) : b) : isnan(b) ? a : result;
}
OVERLOAD Real min_number(Real a, Real b) { return unless_nan(a, b, lesser(a, b)); }
OVERLOAD Real max_number(Real a, Real b) { return unless_nan(a, b, greater(a, b)); }

// In IEEE mode, which compute kernels have unless they ask otherwise, a signalling NaN wins.
OVERLOAD Real unless_signalling(Real a, Real b, Real result) {
  return __builtin_issignaling(a) ? quiet(a) : __builtin_issignaling(b) ? quiet(b) : result;
}
OVERLOAD Real min_by_mode(bool ieee, Real a, Real b) { return ieee ? unless_signalling(a, b, min_number(a, b)) : min_number(a, b); }
OVERLOAD Real max_by_mode(bool ieee, Real a, Real b) { return ieee ? unless_signalling(a, b, max_number(a, b)) : max_number(a, b); }

OVERLOAD Real minimum(Real a, Real b) { return isnan(a) ? quiet(a) : isnan(b) ? quiet(b) : lesser(a, b); }
OVERLOAD Real maximum(Real a, Real b) { return isnan(a) ? quiet(a) : isnan(b) ? quiet(b) : greater(a, b); }

OVERLOAD Real fraction(Real x, Real below_one) {
  Real result = x - floor(x);
  return result > below_one ? below_one : result;
}

// Division's first step moves `x`, which is the numerator or the denominator, away from the ends of the range.
// It sets `rescale` if that changes the quotient.
OVERLOAD Real division_scale(Real x, Real denominator, Real numerator, bool *rescale) {
  const Real up = BY_WIDTH(0x1p64F, 0x1p128), least = BY_WIDTH(0x1p-126F, 0x1p-1022);
  bool tiny_reciprocal = fabs(denominator) > 1 / least, tiny_quotient = fabs(numerator / denominator) < least;
  *rescale = false;
  if (numerator == 0 || denominator == 0) return NAN;
  if (biased_exponent(numerator) - biased_exponent(denominator) >= BY_WIDTH(96, 768)) {
    *rescale = true;
    return x == denominator ? x * up : x;
  }
  if (fabs(denominator) < least) return x * up;
  *rescale = tiny_quotient;
  if (tiny_reciprocal) return !tiny_quotient || x == denominator ? x / up : x;
  if (tiny_quotient) return x == numerator ? x * up : x;
  return biased_exponent(numerator) <= BY_WIDTH(23, 53) ? x * up : x;
}

// Undoes that scaling and rounds once, even to a denormal.
OVERLOAD Real unscaled_fma(Real a, Real b, Real c) {
  const Real up = BY_WIDTH(0x1p64F, 0x1p128);
  const Real rounded = fma(a, b, c);
  if (fabs(c) >= 1) return rounded * up;
  if (fabs(rounded) / up > BY_WIDTH(0x1p-126F, 0x1p-1022)) return rounded / up;
  // Even the wide sum may round onto a tie between two denormals. What it dropped says on which side the truth is.
  Wider product = (Wider)a * b, sum = product + c, dropped = product - (sum - c);
  if (dropped != 0 && (Real)sum == sum) sum += (Wider)fabs((Real)sum) * (dropped > 0 ? 1 : -1) * BY_WIDTH(0x1p-40, 0x1p-80);
  return (Real)(sum / up);
}

OVERLOAD Real division_fixup(Real quotient, Real denominator, Real numerator) {
  Real sign = !signbit(numerator) == !signbit(denominator) ? 1 : -1;
  if (isnan(numerator)) return quiet(numerator);
  if (isnan(denominator)) return quiet(denominator);
  if ((numerator == 0 && denominator == 0) || (isinf(numerator) && isinf(denominator))) return -NAN;
  if (denominator == 0 || isinf(numerator)) return sign * INFINITY;
  if (isinf(denominator) || numerator == 0) return sign * 0;
  // A product, so that the rounding mode decides what underflow and overflow give.
  const Real tiny = BY_WIDTH(0x1p-100F, 0x1p-1000);
  if (biased_exponent(numerator) - biased_exponent(denominator) < BY_WIDTH(-150, -1075)) return sign * tiny * tiny;
  return isfinite(quotient) ? copysign(quotient, sign) : sign / tiny / tiny;
}
