// CDNA 4's conversions to and from microscaled floats. The mnemonic spells out each one's shape.
#include "sim/isa/syntax.h"
#include "sim/isa/tables.h"
#include "sim/state/wave.h"
#include "sim/support/support.h"
#include <math.h>

static const struct {
  const char *name;
  const Format *format;
} FORMATS[] = {{"f32", &SINGLE}, {"f16", &HALF}, {"bf16", &BFLOAT}, {"fp8", &FP8},
               {"bf8", &BF8},    {"fp6", &FP6},  {"bf6", &BF6},     {"fp4", &FP4}};

typedef struct {
  U8 from, to; // In FORMATS.
  U8 count;
  bool random : 1, two_sources : 1;
} Shape;
_Static_assert(sizeof(Shape) == sizeof(I32), "it is kept in an instruction's immediate");

static U8 format_named(const char *text) {
  U8 i = 0;
  while (!starts_with(text, FORMATS[i].name)) i++;
  return i;
}

static Shape shape_of(const char *mnemonic) {
  const char *from = strrchr(mnemonic, '_'), *to = memrchr(mnemonic, '_', from - mnemonic);
  Shape shape = {.from = format_named(from + 1), .to = format_named(to + 1), .random = strstr(mnemonic, "_sr_")};
  shape.count = strstr(mnemonic, "_pk_") ? 2 : strstr(mnemonic, "pk") ? 32 : 1;
  shape.two_sources = strstr(mnemonic, "2xpk") || (shape.count == 2 && shape.from == 0 && !shape.random);
  return shape;
}

// The sources are the data, then more data or the seed, then the scale.
static bool decode_scaled(const Syntax *syntax, Instruction *in) {
  Shape shape = shape_of(syntax->mnemonic);
  memcpy(&in->immediate, &shape, sizeof shape);
  const Type TYPES[] = {TYPE_F32, TYPE_H16X2, TYPE_B16X2};
  Type data = shape.from < COUNT(TYPES) ? TYPES[shape.from] : TYPE_U32;
  if (syntax->count != 3U + (shape.random || shape.two_sources) || modifier(syntax, "clamp")) return false;
  if (!register_operand(&syntax->arguments[0], OPERAND_VECTOR, TYPE_U32, &in->result) ||
      !source_operand(&syntax->arguments[1], data, &in->sources[0]) ||
      !source_operand(&syntax->arguments[2], shape.random ? TYPE_U32 : data, &in->sources[1]) ||
      !source_operand(&syntax->arguments[syntax->count - 1], TYPE_F32, &in->sources[2]))
    return false;
  if (data != TYPE_F32) in->sources[0].clear >>= 16, in->sources[0].flip >>= 16;

  U8 list[8];
  unsigned length = modifier_list(syntax, "op_sel", list), selected = modifier_bits(syntax, "op_sel", 0);
  unsigned from_bits = shape.count * format_bits(*FORMATS[shape.from].format),
           to_bits = shape.count * format_bits(*FORMATS[shape.to].format);
  in->sources[0].shift = from_bits == 8 ? (selected & 3) * 8 : from_bits == 16 ? (selected & 1) * 16 : 0;
  in->result.shift = to_bits == 8 ? (selected >> 2 & 3) * 8 : to_bits == 16 && length ? (list[length - 1] & 1) * 16 : 0;
  return true;
}

static U32 read_word(const Wave *wave, const Operand *source, unsigned word, unsigned lane) {
  Operand part = *source;
  part.reg += word;
  return ((read_lane(wave, &part, lane) >> source->shift) & ~source->clear) ^ source->flip;
}

static F64 read_element(const Wave *wave, const Operand *source, Format format, unsigned index, unsigned lane) {
  unsigned bit = index * format_bits(format);
  U64 window = read_word(wave, source, bit / 32, lane);
  if (bit % 32 + format_bits(format) > 32) window |= (U64)read_word(wave, source, bit / 32 + 1, lane) << 32;
  return widen((U32)(window >> bit % 32), format);
}

// Only the scale's exponent counts. Narrowing divides by it, and widening multiplies.
static void convert_lane(Wave *wave, const Instruction *in, Shape shape, unsigned lane) {
  Format from = *FORMATS[shape.from].format, to = *FORMATS[shape.to].format;
  int exponent = (int)(read_lane(wave, &in->sources[2], lane) >> 23 & 0xff) - 127;
  F64 scale = exponent == 128 ? NAN : ldexp(1, format_bits(to) < format_bits(from) ? -exponent : exponent);
  U32 seed = read_lane(wave, &in->sources[1], lane), words[33] = {0};
  for (unsigned i = 0; i < shape.count; i++, seed = next_seed(seed)) {
    F64 x = scale * read_element(wave, &in->sources[shape.two_sources && i % 2], from, i >> shape.two_sources, lane);
    unsigned bit = i * format_bits(to);
    U64 code = (U64)(shape.random ? narrow_randomly(x, seed, to) : narrow(x, to, ROUND_NEAREST)) << bit % 32;
    words[bit / 32] |= (U32)code;
    words[bit / 32 + 1] |= (U32)(code >> 32);
  }
  unsigned bits = shape.count * format_bits(to);
  if (bits < 32)
    words[0] =
        words[0] << in->result.shift | (wave->vgpr[in->result.reg][lane] & ~(U32)(low_bits(bits) << in->result.shift));
  for (unsigned i = 0; i * 32 < bits; i++) wave->vgpr[in->result.reg + i][lane] = words[i];
}

static void run_scaled(Wave *wave, const Instruction *in) {
  Shape shape;
  memcpy(&shape, &in->immediate, sizeof shape);
  FOR_EACH_LANE(lane, active_lanes(wave)) convert_lane(wave, in, shape, lane);
}

// $ is the rest of the mnemonic that a row's shapes share.
#define ROW(shapes, formats) {.names = shapes, .suffix = formats, .decode = decode_scaled, .run = run_scaled}
#define ONE "v_cvt_scalef32_$ "
#define TWO "v_cvt_scalef32_pk_$ "
#define ALL "v_cvt_scalef32_pk32_$ "
#define RANDOM_ONE "v_cvt_scalef32_sr_$ "
#define RANDOM_TWO "v_cvt_scalef32_sr_pk_$ "
#define RANDOM_ALL "v_cvt_scalef32_sr_pk32_$ "
#define WIDEN(shapes, from) ROW(shapes, "f32_" from), ROW(shapes, "f16_" from), ROW(shapes, "bf16_" from)
#define NARROW(shapes, to) ROW(shapes, to "_f32"), ROW(shapes, to "_f16"), ROW(shapes, to "_bf16")

const Operation SCALED_OPERATIONS[] = {WIDEN(ONE TWO, "fp8"),
                                       WIDEN(ONE TWO, "bf8"),
                                       WIDEN(ALL, "fp6"),
                                       WIDEN(ALL, "bf6"),
                                       WIDEN(TWO, "fp4"),
                                       NARROW(TWO RANDOM_ONE, "fp8"),
                                       NARROW(TWO RANDOM_ONE, "bf8"),
                                       NARROW(ALL RANDOM_ALL, "fp6"),
                                       NARROW(ALL RANDOM_ALL, "bf6"),
                                       NARROW(TWO RANDOM_TWO, "fp4"),
                                       ROW("v_cvt_scalef32_2xpk16_$", "fp6_f32"),
                                       ROW("v_cvt_scalef32_2xpk16_$", "bf6_f32"),
                                       {0}};
