// AMD's matrix units: the 16 by 16 forms of MFMA and WMMA (ISA manuals of CDNA 2 to 4, and of RDNA 3 and 4).
//
// They hold a column of the result in each lane, where CUDA's code wants rows. So they are given the transposed
// product, with B as their first factor. In a wave of 64 each warp's tile is spread over all lanes, and has its own
// instruction.
#include "plugin/matrix/units.h"
#include "plugin/ir/builder.h"
#include "plugin/matrix/half_sums.h"

enum {
  CDNA1 = 1 << GPU_CDNA1,
  CDNA2 = 1 << GPU_CDNA2,
  CDNA3 = 1 << GPU_CDNA3,
  CDNA4 = 1 << GPU_CDNA4,
  RDNA3 = 1 << GPU_RDNA3,
  RDNA4 = 1 << GPU_RDNA4,
  GENERIC_CDNA = RDNA4 << 1 // gfx9-4-generic has what CDNA 3 and 4 both have, which leaves out xf32.
};
enum {
  F16 = 1 << ELEMENT_F16,
  BF16 = 1 << ELEMENT_BF16,
  TF32 = 1 << ELEMENT_TF32,
  F64 = 1 << ELEMENT_F64,
  S8 = 1 << ELEMENT_S8
};
enum {
  E4M3 = 1 << ELEMENT_E4M3,
  E5M2 = 1 << ELEMENT_E5M2,
  INT8 = S8 | 1 << ELEMENT_U8,
  INT4 = 1 << ELEMENT_S4 | 1 << ELEMENT_U4
};

typedef enum { AS_IT_IS, AS_HALVES, AS_TRUNCATED_FLOATS } Preparation;

typedef struct {
  unsigned families, a, b; // Sets.
  const char *name;
  unsigned words; // Of each factor, in a lane.
  Preparation preparation;
} Instruction;

// Of the rows that fit, the first that the factors fill is taken, or else the last.
static const Instruction INSTRUCTIONS[] = {
    {CDNA4, F16, F16, "mfma.f32.16x16x32.f16", 4, AS_IT_IS},
    {CDNA4, BF16, BF16, "mfma.f32.16x16x32.bf16", 4, AS_IT_IS},
    {CDNA4, S8, S8, "mfma.i32.16x16x64.i8", 4, AS_IT_IS},
    {CDNA1 | CDNA2 | CDNA3 | CDNA4 | GENERIC_CDNA, F16, F16, "mfma.f32.16x16x16f16", 2, AS_IT_IS},
    {CDNA2 | CDNA3 | CDNA4 | GENERIC_CDNA, BF16, BF16, "mfma.f32.16x16x16bf16.1k", 2, AS_IT_IS},
    {CDNA2 | CDNA3 | CDNA4 | GENERIC_CDNA, F64, F64, "mfma.f64.16x16x4f64", 2, AS_IT_IS},
    {CDNA3, TF32, TF32, "mfma.f32.16x16x8.xf32", 2, AS_IT_IS},
    {CDNA1 | CDNA2 | CDNA4 | GENERIC_CDNA, TF32, TF32, "mfma.f32.16x16x4f32", 1, AS_TRUNCATED_FLOATS},
    {CDNA3 | CDNA4 | GENERIC_CDNA, S8, S8, "mfma.i32.16x16x32.i8", 2, AS_IT_IS},
    {CDNA1 | CDNA2, S8, S8, "mfma.i32.16x16x16i8", 1, AS_IT_IS},
    {CDNA4, E4M3, E4M3, "mfma.f32.16x16x32.fp8.fp8", 2, AS_IT_IS},
    {CDNA4, E4M3, E5M2, "mfma.f32.16x16x32.bf8.fp8", 2, AS_IT_IS},
    {CDNA4, E5M2, E4M3, "mfma.f32.16x16x32.fp8.bf8", 2, AS_IT_IS},
    {CDNA4, E5M2, E5M2, "mfma.f32.16x16x32.bf8.bf8", 2, AS_IT_IS},
    // CDNA 3's own 8-bit floats are not NVIDIA's. CDNA 2 would flush the subnormals of e5m2.
    {CDNA3 | GENERIC_CDNA, E4M3 | E5M2, E4M3 | E5M2, "mfma.f32.16x16x16f16", 2, AS_HALVES},
    {CDNA2, E4M3, E4M3, "mfma.f32.16x16x16f16", 2, AS_HALVES},

    {RDNA3, F16, F16, "wmma.f32.16x16x16.f16", 8, AS_IT_IS},
    {RDNA3, BF16, BF16, "wmma.f32.16x16x16.bf16", 8, AS_IT_IS},
    {RDNA3, INT8, INT8, "wmma.i32.16x16x16.iu8", 4, AS_IT_IS},
    {RDNA3, INT4, INT4, "wmma.i32.16x16x16.iu4", 2, AS_IT_IS},
    {RDNA3, E4M3 | E5M2, E4M3 | E5M2, "wmma.f32.16x16x16.f16", 8, AS_HALVES},
    {RDNA4, F16, F16, "wmma.f32.16x16x16.f16", 4, AS_IT_IS},
    {RDNA4, BF16, BF16, "wmma.f32.16x16x16.bf16", 4, AS_IT_IS},
    {RDNA4, INT8, INT8, "wmma.i32.16x16x16.iu8", 2, AS_IT_IS},
    {RDNA4, INT4, INT4, "wmma.i32.16x16x32.iu4", 2, AS_IT_IS},
    {RDNA4, E4M3, E4M3, "wmma.f32.16x16x16.fp8.fp8", 2, AS_IT_IS},
    {RDNA4, E4M3, E5M2, "wmma.f32.16x16x16.bf8.fp8", 2, AS_IT_IS},
    {RDNA4, E5M2, E4M3, "wmma.f32.16x16x16.fp8.bf8", 2, AS_IT_IS},
    {RDNA4, E5M2, E5M2, "wmma.f32.16x16x16.bf8.bf8", 2, AS_IT_IS},
};

static unsigned warps_in_wave(const Unit *unit) { return unit->gpu->wave_size / WARP_SIZE; }

// Sixteen lanes take the 16 lines. The groups of sixteen share out k, except on RDNA 3, where they hold copies.
static unsigned group_bits(const Unit *unit, Operand operand) {
  return unit->gpu->family == GPU_RDNA3 && operand != OPERAND_SUM ? 0 : __builtin_ctz(unit->gpu->wave_size) - LINE_BITS;
}

static unsigned factor_words(const Unit *unit, ProductKind kind) {
  return kind.depth_blocks * BLOCK_BYTES / WORD_BYTES >> group_bits(unit, OPERAND_A);
}

static const Instruction *find_instruction(const Unit *unit, ProductKind kind) {
  const Instruction *found = NULL;
  unsigned family = unit->gpu->family == GPU_CDNA3 && gpu_is_generic(unit->gpu) ? GENERIC_CDNA : 1 << unit->gpu->family;
  for (const Instruction *row = INSTRUCTIONS; row < INSTRUCTIONS + sizeof INSTRUCTIONS / sizeof *INSTRUCTIONS; row++) {
    if (!(row->families & family) || !(row->a >> kind.a & row->b >> kind.b & 1)) continue;
    found = row;
    if (row->words <= factor_words(unit, kind)) break;
  }
  return found;
}

const char *native_instruction(const Unit *unit, ProductKind kind) {
  const Instruction *instruction = find_instruction(unit, kind);
  return instruction ? instruction->name : NULL;
}

bool gains_by_depth(const Unit *unit, ProductKind kind) {
  unsigned words = factor_words(unit, kind);
  kind.depth_blocks *= 2;
  const Instruction *deeper = find_instruction(unit, kind);
  return deeper && deeper->preparation == AS_IT_IS && deeper->words > words;
}

// B's columns may be given to an instruction in any order. In this one, as bits of a column's number, a lane first gets
// the columns that it has in NVIDIA's layout too, which halves the selects of a change of layout.
static const unsigned COLUMN_BITS[LINE_BITS] = {0, 3, 1, 2};

// Some instructions deal the lines of their first factor out to the groups in turn, and not in runs.
static unsigned column_rotation(const Unit *unit, ProductKind kind) {
  return unit->gpu->family == GPU_RDNA3 || kind.sum == ELEMENT_F64 ? group_bits(unit, OPERAND_SUM) : 0;
}

Form form_of(Unit *unit, ProductKind kind, Operand operand) {
  bool is_sum = operand == OPERAND_SUM;
  Form form = {.cuda = is_sum ? cuda_sum_layout(unit, kind.sum)
                              : cuda_factor_layout(unit, kind.a == ELEMENT_F64, kind.depth_blocks),
               .word = is_sum ? sum_word_type(unit, kind.sum) : unit->i32};
  unsigned rotation = column_rotation(unit, kind), groups = group_bits(unit, operand);
  unsigned in_lane = is_sum ? LINE_BITS - groups : (unsigned)__builtin_ctz(factor_words(unit, kind));
  for (unsigned i = 0; i < LINE_BITS; i++)
    form.native.lane[i] = LINE << (operand == OPERAND_B ? COLUMN_BITS[(i + LINE_BITS - rotation) % LINE_BITS] : i);
  uint16_t *slot = form.native.slot;
  for (unsigned i = is_sum && kind.sum == ELEMENT_F16; i < in_lane + groups; i++)
    *(i < in_lane ? slot++ : &form.native.lane[LINE_BITS + i - in_lane]) = ALONG << (is_sum ? COLUMN_BITS[i] : i);
  if (warps_in_wave(unit) > 1) *slot = SECOND_WARP;
  return form;
}

Words build_native_words(Unit *unit, const Form *form, Words words) {
  words = build_layout_change(unit, &form->cuda, &form->native, words);
  for (unsigned slot = 0; slot < slot_count(&form->native); slot++)
    if (!words.at[slot]) words.at[slot] = LLVMConstNull(form->word);
  return words;
}

static Value call_intrinsic(Unit *unit, const Instruction *instruction, ProductKind kind, Value a, Value b,
                            Value sums) {
  const char *name = unit_format(unit, "llvm.amdgcn.%s", instruction->name);
  bool is_wmma = unit->gpu->matrix_unit == MATRIX_WMMA;
  Type overloads[] = {LLVMTypeOf(sums), LLVMTypeOf(a)};
  if (kind.a == ELEMENT_F16 || kind.a == ELEMENT_BF16 || instruction->preparation == AS_HALVES)
    overloads[1] = LLVMVectorType(kind.a == ELEMENT_BF16 ? unit->i16 : unit->f16, 2 * instruction->words);
  Value function =
      LLVMGetIntrinsicDeclaration(unit->module, LLVMLookupIntrinsicID(name, strlen(name)), overloads, is_wmma ? 2 : 0);
  Value zero = const_i32(unit, 0);
  if (is_wmma && is_integer_element(kind.a)) {
    Value a_is_signed = LLVMConstInt(unit->i1, kind.a == ELEMENT_S8 || kind.a == ELEMENT_S4, false);
    Value b_is_signed = LLVMConstInt(unit->i1, kind.b == ELEMENT_S8 || kind.b == ELEMENT_S4, false);
    return LLVMBuildCall2(unit->builder, LLVMGlobalGetValueType(function), function,
                          VALUES(b_is_signed, b, a_is_signed, a, sums, LLVMConstNull(unit->i1)), "");
  }
  Type factor = LLVMTypeOf(LLVMGetParam(function, 0));
  a = as_type(unit, a, factor);
  Value arguments[] = {as_type(unit, b, factor), a, sums, zero, zero, zero};
  return LLVMBuildCall2(unit->builder, LLVMGlobalGetValueType(function), function, arguments, LLVMCountParams(function),
                        "");
}

// Word `index` of a factor as the instruction takes it. Zeros fill up a factor that is too short.
static Value prepared_word(Unit *unit, const Instruction *instruction, Element element, const Value *words,
                           unsigned count, unsigned index) {
  static const uint32_t TF32_BITS = 0xffffe000;
  if (instruction->preparation == AS_HALVES)
    return index / 2 < count ? build_halves_of_bytes(unit, element, words[index / 2], index % 2) : const_i32(unit, 0);
  if (index >= count) return const_i32(unit, 0);
  return instruction->preparation == AS_IT_IS ? words[index]
                                              : build_binary_const(unit, LLVMAnd, words[index], TF32_BITS);
}

static Value multiply_for_warp(Unit *unit, ProductKind kind, const Value *a, const Value *b, Value sums) {
  const Instruction *instruction = find_instruction(unit, kind);
  unsigned count = factor_words(unit, kind);
  for (unsigned first = 0; first < count << (instruction->preparation == AS_HALVES); first += instruction->words) {
    Value left[TILE_WORDS], right[TILE_WORDS];
    for (unsigned i = 0; i < instruction->words; i++) {
      left[i] = prepared_word(unit, instruction, kind.a, a, count, first + i);
      right[i] = prepared_word(unit, instruction, kind.b, b, count, first + i);
    }
    Value packed = pack_words(unit, left, instruction->words, unit->i32);
    sums =
        call_intrinsic(unit, instruction, kind, packed, pack_words(unit, right, instruction->words, unit->i32), sums);
  }
  return sums;
}

// Sums of halves are made in floats, and rounded once for each product.
Words build_native_product(Unit *unit, ProductKind kind, const Words operands[OPERAND_COUNT]) {
  Form form = form_of(unit, kind, OPERAND_SUM);
  unsigned count = slot_count(&form.native) / warps_in_wave(unit), factor = factor_words(unit, kind);
  const bool has_halves = kind.sum == ELEMENT_F16;
  Words result = {0};
  for (size_t warp = 0; warp < warps_in_wave(unit); warp++) {
    const Value *old = &operands[OPERAND_SUM].at[warp * count];
    Value sums =
        has_halves ? LLVMConstNull(LLVMVectorType(unit->f32, 2 * count)) : pack_words(unit, old, count, form.word);
    sums = multiply_for_warp(unit, kind, &operands[OPERAND_A].at[warp * factor], &operands[OPERAND_B].at[warp * factor],
                             sums);
    for (unsigned i = 0; i < count; i++)
      result.at[warp * count + i] =
          has_halves ? add_to_halves(unit, old[i], word_at(unit, sums, 2 * i), word_at(unit, sums, 2 * i + 1))
                     : word_at(unit, sums, i);
  }
  return result;
}
