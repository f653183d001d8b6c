// Runs vector arithmetic: prepares the sources, calls the operation's kernel, and writes the result to the active
// lanes.
#include "sim/isa/vector.h"
#include "sim/state/wave.h"
#include <fenv.h>
#include <math.h>

// An operand in all lanes, laid out as two registers.
typedef struct {
  _Alignas(64) U32 words[2 * MAX_LANES];
} Rows;

typedef struct {
  Rows rows;
  U64 lanes, mask;
} Result;

INLINE F64 get_double(const Rows *rows, unsigned i) { return LANE(F64, rows->words, i); }
INLINE void put_double(Rows *rows, unsigned i, F64 x) {
  rows->words[i] = (U32)f64_bits(x);
  rows->words[i + MAX_LANES] = (U32)(f64_bits(x) >> 32);
}

INLINE bool keeps_denormals(const Wave *wave, Type type, unsigned direction) {
  return !type_is_float(type) ||
         wave->mode >> (type == TYPE_F32 ? MODE_DENORMALS_SINGLE : MODE_DENORMALS_DOUBLE) & direction;
}

// Works on the bits as a register holds them.
INLINE void flush_denormals(Rows *rows, Type type, unsigned lanes) {
  U32 *top = rows->words + (type == TYPE_F64 ? MAX_LANES : 0);
  U32 exponent = type == TYPE_F64 ? 0x7ff00000 : type == TYPE_F32 ? 0x7f800000 : 0x7c00;
  U32 sign = type_bits(type) == 16 ? 0x8000 : 0x80000000;
  if (type == TYPE_F64)
    for (unsigned i = 0; i < lanes; i++) rows->words[i] = top[i] & exponent ? rows->words[i] : 0;
  for (unsigned i = 0; i < lanes; i++) top[i] &= top[i] & exponent ? ~0U : sign;
}

VECTORISED static void modify_source(const Wave *wave, const Operand *source, Rows *rows) {
  const unsigned lanes = wave->lanes, shift = source->shift, high_shift = source->high_shift;
  U32 *words = rows->words, *top = words + (type_bits(source->type) == 64 ? MAX_LANES : 0);
  if (type_is_pair(source->type)) {
    for (unsigned i = 0; i < lanes; i++) words[i] = (words[i] >> shift & 0xffff) | words[i] >> high_shift << 16;
  } else if (source->bits == 64 && shift) {
    for (unsigned i = 0; i < lanes; i++) words[i] = words[i] >> shift | top[i] << (32 - shift), top[i] >>= shift;
  } else if (source->bits < 32) {
    U32 field = (U32)low_bits(source->bits), sign = source->rest == REST_SIGN ? 1U << (source->bits - 1) : 0;
    for (unsigned i = 0; i < lanes; i++) words[i] = ((words[i] >> shift & field) ^ sign) - sign;
  }
  const U32 clear = source->clear, flip = source->flip;
  for (unsigned i = 0; i < lanes; i++) top[i] = (top[i] & ~clear) ^ flip;
  if (!keeps_denormals(wave, source->type, KEEP_INPUT_DENORMALS)) flush_denormals(rows, source->type, lanes);
  if (source->type == TYPE_F16)
    for (unsigned i = 0; i < lanes; i++) put_double(rows, i, widen(words[i], HALF));
  if (source->type == TYPE_MIXED)
    for (unsigned i = 0; i < lanes; i++) words[i] = f32_bits((F32)widen(words[i], HALF));
}

INLINE void broadcast(U32 *row, U32 value, unsigned lanes) {
  for (unsigned i = 0; i < KERNEL_LANES; i++) row[i] = value;
  if (lanes > KERNEL_LANES)
    for (unsigned i = KERNEL_LANES; i < MAX_LANES; i++) row[i] = value;
}

INLINE const U32 *fetch_source(const Wave *wave, const Operand *source, Rows *rows) {
  if (source->kind == OPERAND_NONE) return wave->vgpr[0];
  bool modified = source->modified || !wave->default_mode, wide = source->type >= TYPE_U64;
  if (source->kind == OPERAND_VECTOR) {
    if (!modified) return wave->vgpr[source->reg];
    memcpy(rows->words, wave->vgpr[source->reg], sizeof *wave->vgpr);
    if (wide) memcpy(rows->words + MAX_LANES, wave->vgpr[source->reg + 1], sizeof *wave->vgpr);
  } else {
    U64 value = read_scalar(wave, source);
    broadcast(rows->words, (U32)value, wave->lanes);
    if (wide) broadcast(rows->words + MAX_LANES, (U32)(value >> 32), wave->lanes);
  }
  if (modified) modify_source(wave, source, rows);
  return rows->words;
}

// Moves the first source across lanes, and returns the lanes that still write.
static U64 fetch_across_lanes(const Wave *wave, const Instruction *in, U64 active, Rows *rows) {
  const LanePattern *pattern = in->pattern;
  const Operand *source = &in->sources[0];
  U64 readable = pattern->read_inactive ? wave->all_lanes : active, writing = active & pattern->writable;
  for (unsigned lane = 0; lane < wave->lanes; lane++) {
    int from = (int)pattern->source[lane];
    bool present = from >= 0 && readable >> from & 1;
    rows->words[lane] = present ? wave->vgpr[source->reg][from] : 0;
    rows->words[lane + MAX_LANES] = present ? wave->vgpr[source->reg + 1][from] : 0;
    if (!present && !pattern->zero_if_missing) writing &= ~(1ULL << lane);
  }
  modify_source(wave, source, rows);
  return writing;
}

// As in LLVM's SIModeRegister, whatever makes or narrows a half or a double rounds by the field of doubles.
static Rounding rounding_of(const Wave *wave, const Instruction *in) {
  bool single = in->result.type == TYPE_F32 && in->sources[0].type != TYPE_F64;
  return wave->mode >> (single ? MODE_ROUND_SINGLE : MODE_ROUND_DOUBLE) & 3;
}

static void scale_and_clamp(const Wave *wave, const Instruction *in, Rows *rows) {
  bool single = in->result.type == TYPE_F32;
  bool keep_nan = !(wave->mode >> MODE_DX10_CLAMP & 1);
  for (unsigned i = 0; i < wave->lanes; i++) {
    F64 x = (single ? bits_f32(rows->words[i]) : get_double(rows, i)) * in->scale;
    if (in->clamp && !(keep_nan && isnan(x))) x = x > 1 ? 1 : x > 0 ? x : 0;
    if (single)
      rows->words[i] = f32_bits((F32)x);
    else
      put_double(rows, i, x);
  }
}

VECTORISED static void modify_result(const Wave *wave, const Instruction *in, Rows *rows) {
  const unsigned lanes = wave->lanes;
  Type type = in->result.type;
  if (in->clamp || in->scale != 1) scale_and_clamp(wave, in, rows);
  if (type == TYPE_F16) {
    Rounding rounding = rounding_of(wave, in);
    bool saturate = wave->mode >> MODE_HALF_OVERFLOW & 1;
    for (unsigned i = 0; i < lanes; i++) {
      F64 x = get_double(rows, i);
      U32 half = narrow(x, HALF, rounding);
      rows->words[i] = half - (saturate && (half & 0x7fff) == 0x7c00 && isfinite(x));
    }
  }
  if (!keeps_denormals(wave, type, KEEP_OUTPUT_DENORMALS)) flush_denormals(rows, type, lanes);
}

INLINE U64 call_kernel(const Wave *wave, const Instruction *in, U32 *to, const U32 *a, const U32 *b, const U32 *c,
                       U64 lanes) {
  const Operation *operation = in->operation;
  U64 extra = 0, mask = 0;
  if (operation->flags & TAKES_MASK)
    extra = read_scalar(wave, &in->mask_in);
  else if (operation->flags & TAKES_LANE)
    extra = (U64)KERNEL_LANES << 32;
  else if (operation->flags & TAKES_TABLE)
    extra = (U32)in->immediate * 0x100000001;
  else if (operation->flags & TAKES_IEEE_MODE)
    extra = wave->mode >> MODE_IEEE & 1 ? ~0ULL : 0;
  if ((U32)lanes) mask = operation->kernel(to, a, b, c, (U32)extra);
  enum { UPPER = KERNEL_LANES };
  if (lanes >> UPPER) mask |= (U64)operation->kernel(to + UPPER, a + UPPER, b + UPPER, c + UPPER, extra >> 32) << UPPER;
  return mask & lanes;
}

INLINE void compute(const Wave *wave, const Instruction *in, U64 active, Result *result) {
  static const int HOST_ROUNDING[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
  Rows rows[3];
  result->lanes = in->pattern ? fetch_across_lanes(wave, in, active, &rows[0]) : active;
  const U32 *a = in->pattern ? rows[0].words : fetch_source(wave, &in->sources[0], &rows[0]);
  const U32 *b = fetch_source(wave, &in->sources[1], &rows[1]), *c = fetch_source(wave, &in->sources[2], &rows[2]);
  Rounding rounding = wave->default_mode || !type_is_float(in->result.type) ? ROUND_NEAREST : rounding_of(wave, in);
  if (rounding != ROUND_NEAREST) fesetround(HOST_ROUNDING[rounding]);
  result->mask = call_kernel(wave, in, result->rows.words, a, b, c, result->lanes);
  if (rounding != ROUND_NEAREST) fesetround(FE_TONEAREST);
  if (in->result.modified || !wave->default_mode) modify_result(wave, in, &result->rows);
}

INLINE void commit_mask(Wave *wave, const Instruction *in, U64 mask) {
  if (in->mask_out.kind != OPERAND_NONE) write_mask(wave, in->mask_out.reg, mask);
  if (in->writes_exec) write_mask(wave, REG_EXEC, mask);
}

INLINE void commit(Wave *wave, const Instruction *in, Result *result) {
  const Operand *to = &in->result;
  U32 *words = result->rows.words, *row = wave->vgpr[to->reg];
  commit_mask(wave, in, result->mask);
  if (to->kind == OPERAND_NONE) return;
  if (to->bits < 32) {
    U32 field = (U32)low_bits(to->bits), shift = to->shift, keep = to->rest == REST_KEEP ? ~(field << shift) : 0;
    U32 sign = to->rest == REST_SIGN ? 1U << (to->bits - 1) : 0;
    for (unsigned i = 0, lanes = wave->lanes; i < lanes; i++)
      words[i] = (((words[i] & field) ^ sign) - sign) << shift | (row[i] & keep);
  }
  write_lanes(row, words, result->lanes);
  if (to->bits == 64) write_lanes(wave->vgpr[to->reg + 1], words + MAX_LANES, result->lanes);
}

static void run_on_scalar_unit(Wave *wave, const Instruction *in) {
  Result result;
  compute(wave, in, 1, &result);
  if (in->result.kind == OPERAND_NONE)
    wave->sgpr[REG_SCC] = (U32)result.mask;
  else
    wave->sgpr[in->result.reg] = result.rows.words[0] & (U32)low_bits(in->result.bits);
}

// After s_set_gpr_idx_on, M0 holds an index and says which operands it is added to.
static Instruction with_indexing(const Wave *wave, const Instruction *in) {
  Instruction indexed = *in;
  Operand *operands[] = {&indexed.sources[0], &indexed.sources[1], &indexed.sources[2], &indexed.result};
  U32 m0 = wave->sgpr[REG_M0];
  for (unsigned i = 0; i < 4; i++)
    if (m0 >> (12 + i) & 1 && operands[i]->kind == OPERAND_VECTOR)
      operands[i]->reg = (operands[i]->reg + (m0 & 0xff)) % 512;
  return indexed;
}

VECTORISED static void run_with_buffers(Wave *wave, const Instruction *in, U64 active) {
  Instruction indexed;
  if (wave->mode >> MODE_INDEXING & 1) indexed = with_indexing(wave, in), in = &indexed;
  Result results[2];
  unsigned count = in->second ? 2 : 1;
  for (unsigned i = 0; i < count; i++) compute(wave, i ? in->second : in, active, &results[i]);
  for (unsigned i = 0; i < count; i++) commit(wave, i ? in->second : in, &results[i]);
}

VECTORISED static void run_any(Wave *wave, const Instruction *in) {
  U64 active = active_lanes(wave);
  if (in->direct && wave->default_mode && (active == wave->all_lanes || in->result.kind == OPERAND_NONE)) {
    Rows rows[3];
    const U32 *a = fetch_source(wave, &in->sources[0], &rows[0]), *b = fetch_source(wave, &in->sources[1], &rows[1]);
    const U32 *c = fetch_source(wave, &in->sources[2], &rows[2]);
    commit_mask(wave, in, call_kernel(wave, in, wave->vgpr[in->result.reg], a, b, c, active));
  } else if (in->category == CATEGORY_SCALAR) {
    run_on_scalar_unit(wave, in);
  } else {
    run_with_buffers(wave, in, active);
  }
}

void run_vector(Wave *wave, const Instruction *in) { run_any(wave, in); }
