// Matrix instructions of a warp (PTX ISA, "Warp Level Matrix Multiply-Accumulate Instructions").
#include "plugin/ptx/instructions/matrices.h"
#include "plugin/matrix/sparse.h"
#include "plugin/ptx/operation/operands.h"
#include <stdlib.h>

#define SPARSE "sp|sp::ordered_metadata"

// The modifiers that name shapes, types and layouts, in their order.
typedef struct {
  Shape shape;
  Element elements[4];
  bool by_column[2];
  unsigned element_count, layout_count;
} Modifiers;

static Modifiers read_modifiers(const Instruction *instruction) {
  Modifiers read = {0};
  for (unsigned i = 0; i < instruction->modifier_count; i++) {
    const char *word = instruction->modifiers[i];
    if (word[0] == 'm' && strchr(word, 'k'))
      read.shape = (Shape){strtoul(word + 1, NULL, 10), strtoul(strchr(word, 'n') + 1, NULL, 10),
                           strtoul(strchr(word, 'k') + 1, NULL, 10)};
    if (!strcmp(word, "row") || !strcmp(word, "col")) read.by_column[read.layout_count++] = word[0] == 'c';
    for (Element element = 0; element < ELEMENT_COUNT; element++)
      if (!strcmp(word, ELEMENTS[element].name)) read.elements[read.element_count++] = element;
  }
  return read;
}

static Multiplication multiplication_of(const Instruction *instruction) {
  static const Summation SUMMATIONS[] = {SUM_PLAIN, SUM_SATURATING, SUM_XOR, SUM_AND};
  Modifiers read = read_modifiers(instruction);
  const Element *types = read.elements;
  Summation summation = SUMMATIONS[1 + which_modifier(instruction, "satfinite|xor|and")];
  if (read.element_count == 2)
    return (Multiplication){read.shape, types[0], ELEMENT_F16, ELEMENT_F16, types[1], summation};
  return (Multiplication){read.shape, types[0], types[1], types[2], types[3], summation};
}

// `operand` is a, b, c or d of a multiplication, or m for what is loaded or stored.
static Fragment fragment_of(const Instruction *instruction, char operand) {
  bool is_wmma = !strcmp(instruction->opcode, "wmma");
  if (operand == 'm') {
    Modifiers read = read_modifiers(instruction);
    return (Fragment){read.shape, "abcc"[which_modifier(instruction, "a|b|c|d")], read.elements[0], is_wmma};
  }
  Multiplication how = multiplication_of(instruction);
  if (operand == 'a' && which_modifier(instruction, SPARSE) >= 0) how.shape.k /= 2;
  return (Fragment){how.shape, "abcc"[operand - 'a'], ((Element[]){how.a, how.b, how.c, how.d})[operand - 'a'],
                    is_wmma};
}

void describe_fragment(const Instruction *instruction, char operand, Slot *slot) {
  slot->kind = SLOT_VALUE;
  if (!strcmp(instruction->opcode, "ldmatrix")) {
    slot->type = ptx_type("b32");
    slot->lanes = 1U << which_modifier(instruction, "x1|x2|x4");
    return;
  }
  Fragment fragment = fragment_of(instruction, operand);
  bool is_packed = ELEMENTS[fragment.element].bits < 32;
  slot->type = ptx_type(is_packed ? "b32" : ELEMENTS[fragment.element].name);
  slot->lanes = fragment_words(fragment);
}

static void split(Op *op, Value vector, Value *words) {
  for (unsigned i = 0; i < lane_count(LLVMTypeOf(vector)); i++) words[i] = lane_of(op->unit, vector, i);
}

static Value join(Op *op, Value *words) {
  const Slot *result = &op->match.result;
  for (unsigned i = 0; i < result->lanes; i++)
    words[i] = as_type(op->unit, words[i], llvm_type(op->unit, result->type));
  return join_lanes(op->unit, words, result->lanes);
}

static Value lower_multiply(Op *op) {
  if (which(op, "rz|rm|rp") >= 0)
    return refuse(op, "AMD's matrix units round to nearest only; use .rn, or fma with this rounding");
  Value a[MAX_FRAGMENT_WORDS], b[MAX_FRAGMENT_WORDS], c[MAX_FRAGMENT_WORDS], d[MAX_FRAGMENT_WORDS] = {0};
  split(op, op->a, a);
  split(op, op->b, b);
  split(op, op->c, c);
  const Multiplication how = multiplication_of(op->match.instruction);
  uint64_t selector;
  if (which(op, SPARSE) < 0)
    build_multiplication(op->unit, how, d, a, b, c);
  else if (is_constant(op->sources[4], &selector) && selector < sparsity_selectors(how))
    build_sparse_multiplication(op->unit, how, d, a, b, c, op->d, selector);
  else
    return refuse(op, "the sparsity selector must be less than %u for this shape and type", sparsity_selectors(how));
  return join(op, d);
}

// Volta's shape, in which each eight lanes multiply their own matrices. No matrix unit is laid out like that.
static Value lower_quad_pairs(Op *op) {
  Unit *u = op->unit;
  Modifiers read = read_modifiers(op->match.instruction);
  bool half_d = read.elements[0] == ELEMENT_F16, half_c = read.elements[3] == ELEMENT_F16;
  Type halves = LLVMVectorType(u->f16, 8), floats = LLVMVectorType(u->f32, 8);
  Value c = half_c ? LLVMBuildFPExt(u->builder, as_type(u, op->c, halves), floats, "") : op->c;
  Value how = const_i32(u, read.by_column[0] | read.by_column[1] << 1 | half_c << 2 | half_d << 3);
  Value d = build_call(u, "__crosswarp_quad_pair_product", floats, VALUES(op->a, op->b, c, how));
  return half_d ? LLVMBuildFPTrunc(u->builder, d, halves, "") : d;
}

static Memory memory_of(Op *op, Fragment fragment, Value stride) {
  bool by_column = has(op, "col");
  unsigned rows = fragment.role == 'b' ? fragment.shape.k : fragment.shape.m;
  unsigned columns = fragment.role == 'a' ? fragment.shape.k : fragment.shape.n;
  return (Memory){op->a, stride ? stride : const_i32(op->unit, by_column ? rows : columns), by_column};
}

static Value lower_load(Op *op) {
  Fragment fragment = fragment_of(op->match.instruction, 'm');
  Value words[MAX_FRAGMENT_WORDS] = {0};
  build_fragment_load(op->unit, fragment, memory_of(op, fragment, op->b), words);
  return join(op, words);
}

static Value lower_store(Op *op) {
  Fragment fragment = fragment_of(op->match.instruction, 'm');
  Value words[MAX_FRAGMENT_WORDS] = {0};
  split(op, op->b, words);
  build_fragment_store(op->unit, fragment, memory_of(op, fragment, op->c), words);
  return NULL;
}

static Value lower_ldmatrix(Op *op) {
  LoadKind kind = {0};
  kind.words = (1U << op->match.result.lanes) - 1, kind.element_bytes = 2, kind.transposed = has(op, "trans");
  Value words[LOAD_WORDS] = {0};
  split(op, build_row_load(op->unit, kind, cast_pointer(op->unit, op->a, SPACE_SHARED)), words);
  return join(op, words);
}

// Lane 4g + t wants column g of rows 2t and 2t + 1.
static Value lower_movmatrix(Op *op) {
  Unit *u = op->unit;
  Value lane = build_warp_lane(u), t = bit_and(u, lane, like(lane, 3));
  Value source = bit_or(u, shift_left(u, t, 3), shift_right(u, lane, 3, false));
  Value shift = shift_left(u, bit_and(u, lane, like(lane, 4)), 2);
  Value halves[2];
  for (unsigned row = 0; row < 2; row++) {
    Value word = build_warp_read(u, op->a, bit_or(u, source, like(lane, 4L * row)));
    halves[row] = build_resize(u, build_binary(u, LLVMLShr, word, shift), u->i16);
  }
  return join_lanes(u, halves, 2);
}

#define MMA(shapes, types) {"mma sync aligned " shapes " row col " types, "fragment-d", FACTORS, lower_multiply, 0}
#define SPARSE_MMA(shapes, types)                                                                                      \
  {"mma " SPARSE " sync aligned " shapes " row col " types, "fragment-d", FACTORS ", b32, constant u32",               \
   lower_multiply, 0}
#define WMMA(shapes, layouts, types)                                                                                   \
  {"wmma mma sync aligned " layouts " " shapes " " types, "fragment-d", FACTORS, lower_multiply, 0}
#define LOAD(matrix, layout, shapes, types)                                                                            \
  {"wmma load " matrix " sync aligned " layout " " shapes " " SPACE " " types, "fragment-m", "address, optional u32",  \
   lower_load, 0}
#define LOAD_AND_STORE(shapes, types)                                                                                  \
  LOAD("c", EITHER, shapes, types), {"wmma store d sync aligned " EITHER " " shapes " " SPACE " " types, "",           \
                                     "address, fragment-m, optional u32", lower_store, 0}
#define FACTORS "fragment-a, fragment-b, fragment-c"
#define EITHER "row|col"
#define SPACE "[global|shared|shared::cta]"
#define DEPTH16 "m16n16k16|m32n8k16|m8n32k16"
#define DOUBLES "[" ROUNDING "] f64 f64 f64 f64"

static const Form FORMS[] = {
    {"mma sync aligned m8n8k4 row|col row|col f16 f16 f16 f16", "b32 x4", "b32 x2, b32 x2, b32 x4", lower_quad_pairs,
     0},
    {"mma sync aligned m8n8k4 row|col row|col f32 f16 f16 f16", "f32 x8", "b32 x2, b32 x2, b32 x4", lower_quad_pairs,
     0},
    {"mma sync aligned m8n8k4 row|col row|col f32 f16 f16 f32", "f32 x8", "b32 x2, b32 x2, f32 x8", lower_quad_pairs,
     0},
    MMA("m16n8k8|m16n8k16", "f16|f32 f16 f16 f16|f32"),
    MMA("m16n8k8|m16n8k16", "f32 bf16 bf16 f32"),
    MMA("m16n8k4|m16n8k8", "f32 tf32 tf32 f32"),
    MMA("m16n8k16|m16n8k32", "f16|f32 e4m3|e5m2 e4m3|e5m2 f16|f32"),
    MMA("m8n8k4|m16n8k4|m16n8k8|m16n8k16", DOUBLES),
    MMA("m8n8k16|m16n8k16|m16n8k32", "[satfinite] s32 s8|u8 s8|u8 s32"),
    MMA("m8n8k32|m16n8k32|m16n8k64", "[satfinite] s32 s4|u4 s4|u4 s32"),
    MMA("m8n8k128|m16n8k128|m16n8k256", "s32 b1 b1 s32 xor|and popc"),
    SPARSE_MMA("m16n8k16|m16n8k32", "f16 f16 f16 f16"),
    SPARSE_MMA("m16n8k16|m16n8k32", "f32 f16 f16 f32"),
    SPARSE_MMA("m16n8k16|m16n8k32", "f32 bf16 bf16 f32"),
    SPARSE_MMA("m16n8k8|m16n8k16", "f32 tf32 tf32 f32"),
    SPARSE_MMA("m16n8k64", "f32 e4m3|e5m2 e4m3|e5m2 f32"),
    SPARSE_MMA("m16n8k32|m16n8k64", "[satfinite] s32 s8|u8 s8|u8 s32"),
    SPARSE_MMA("m16n8k64|m16n8k128", "[satfinite] s32 s4|u4 s4|u4 s32"),
    WMMA(DEPTH16, EITHER " " EITHER, "f16|f32 f16|f32"),
    WMMA(DEPTH16, EITHER " " EITHER, "f32 bf16 bf16 f32"),
    WMMA(DEPTH16, EITHER " " EITHER, "s32 s8|u8 s8|u8 s32 [satfinite]"),
    WMMA("m16n16k8", EITHER " " EITHER, "f32 tf32 tf32 f32"),
    WMMA("m8n8k4", EITHER " " EITHER, DOUBLES),
    WMMA("m8n8k32", "row col", "s32 s4|u4 s4|u4 s32 [satfinite]"),
    WMMA("m8n8k128", "row col", "s32 b1 b1 s32 xor|and popc"),
    LOAD("a|b", EITHER, DEPTH16, "f16|bf16|s8|u8"),
    LOAD("a|b", EITHER, "m16n16k8", "tf32"),
    LOAD("a|b", EITHER, "m8n8k4", "f64"),
    LOAD("a", "row", "m8n8k32", "s4|u4"),
    LOAD("b", "col", "m8n8k32", "s4|u4"),
    LOAD("a", "row", "m8n8k128", "b1"),
    LOAD("b", "col", "m8n8k128", "b1"),
    LOAD_AND_STORE(DEPTH16, "f16|f32|s32"),
    LOAD_AND_STORE("m16n16k8", "f32"),
    LOAD_AND_STORE("m8n8k4", "f64"),
    LOAD_AND_STORE("m8n8k32|m8n8k128", "s32"),
    {"ldmatrix sync aligned m8n8 x1|x2|x4 [trans] [shared|shared::cta] b16", "fragment-m", "address", lower_ldmatrix,
     0},
    {"movmatrix sync aligned m8n8 trans b16", "b32", "b32", lower_movmatrix, 0},
};

const Family PTX_MATRICES = FAMILY("Matrices", FORMS);
