#!/usr/bin/env bash
# Prints docs/math-accuracy.md.
# usage: page.sh PROGRAM
samples=10000
cat <<END
# Accuracy of the math functions

<!-- Generated: ./dev docs //tests/device/math/accuracy:page -->

Each function was run in the simulator, as gfx942 at \`-O2\`, on $samples seeded operands, and compared with MPFR. The
operands cover the whole format, with denormals, infinities and NaN, and crowd near zeros, poles and the ends of domains.
A wrong NaN, or a zero of the wrong sign, counts as an unbounded error. This is sampling, not proof. For 100000
operands each, run \`./dev test //tests/device/math/accuracy:long\`.

- **Bound** is that of the CUDA C++ Programming Guide, "Mathematical Functions". "Ours" marks a function for which that
  chapter states none.
- **Measured** is the largest error found, in the bound's unit. As in that guide, ulps count from the correctly rounded
  result.
- **From exact** is the largest distance in ulps from the unrounded result, so 0.50 at best, or 1.00 with a directed
  rounding.

The simulator rounds \`v_exp_f32\`, \`v_log_f32\`, \`v_rcp_f32\`, \`v_rsq_f32\`, \`v_sqrt_f32\`, \`v_sin_f32\` and
\`v_cos_f32\` correctly, and hardware only approximates them. So on a GPU the float functions built on them can be about
an ulp worse than shown here.

| Expression | Type | x | Bound | Measured | From exact |
|---|---|---|---|---|---|
END
# The rows for the host must pass too, but their figures depend on its C library.
table=$(crosswarp-sim --arch gfx942 -- "$1" "$samples" | grep -v "on the host")
echo "$table"
cat <<END

## Exact functions

The rest of libdevice has one right answer. \`//tests/device/math:conversions\` and \`//tests/device/math:integers\` compare these
operations with plain models, bit for bit. The exception is \`rcp64h\`, which approximates the upper word of a reciprocal.

END
sed -E 's/^__nv_(\w+).*/\1/' tests/device/math/libdevice.txt | while read -r name; do
  grep -qE "\`(__|__nv_)?${name/#fast_/}\(" <<<"$table" || echo "\`$name\`"
done | paste -s -d ' ' | sed 's/ /, /g' | fold -s -w 120 | sed 's/ $//'
