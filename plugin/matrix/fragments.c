// Cuts fragments into tiles.
#include "plugin/matrix/fragments.h"
#include "plugin/ir/builder.h"
#include "plugin/ir/options.h"

enum { BYTE_BITS = 8, WORD_BITS = 32 };

static unsigned at_most(unsigned value, unsigned limit) { return value < limit ? value : limit; }

static unsigned line_blocks(Fragment factor) {
  return (factor.role == 'a' ? factor.shape.m : factor.shape.n) / BLOCK_LINES;
}

// How many words a line of a factor is spread over.
static unsigned depth_words(Fragment factor) {
  unsigned bits = ELEMENTS[factor.element].bits;
  return factor.shape.k * bits / (4 * (bits > WORD_BITS ? bits : WORD_BITS));
}

static unsigned distinct_words(Fragment fragment) {
  if (fragment.role != 'c') return line_blocks(fragment) * depth_words(fragment);
  return fragment.shape.m * fragment.shape.n / (BLOCK_LINES * BLOCK_LINES) * words_per_sum_block(fragment.element);
}

unsigned fragment_words(Fragment fragment) {
  bool repeats = fragment.is_wmma && fragment.role != 'c' && fragment.element == ELEMENT_F16;
  return repeats ? MAX_FRAGMENT_WORDS : distinct_words(fragment);
}

Type fragment_word_type(Unit *unit, Fragment fragment) {
  if (fragment.element == ELEMENT_F16 && fragment.role == 'c') return LLVMVectorType(unit->f16, 2);
  return sum_word_type(unit, fragment.element);
}

// Blocks of rows come in twos, and the other direction runs before the next two.
static unsigned block_index(unsigned rows, unsigned across, unsigned row, unsigned other) {
  return rows == 1 ? other : row % 2 + 2 * (other + row / 2 * across);
}

static unsigned factor_index(Fragment factor, unsigned line, unsigned depth) {
  return factor.role == 'a' ? block_index(line_blocks(factor), depth_words(factor), line, depth)
                            : line * depth_words(factor) + depth;
}

static unsigned sum_index(Shape shape, unsigned row, unsigned column) {
  return block_index(shape.m / BLOCK_LINES, shape.n / BLOCK_LINES, row, column);
}

// Doubles take a step for each word. So do sums of halves on Ampere, which rounds them after each.
static unsigned words_per_step(Unit *unit, Fragment factor, Element sum) {
  Value function = LLVMGetBasicBlockParent(LLVMGetInsertBlock(unit->builder));
  const bool rounds_often = sum == ELEMENT_F16 && option_is_on(unit, function, OPTION_ROUND_AS_AMPERE);
  return rounds_often || factor.element == ELEMENT_F64 ? 1 : depth_words(factor);
}

// The tile's words for two blocks of lines from `line` on, and `blocks` along k from `depth` on.
static void cut_factor(Unit *unit, Fragment factor, const Value *words, unsigned line, unsigned depth, unsigned blocks,
                       Value *tile) {
  bool is_wide = factor.element == ELEMENT_F64;
  for (unsigned i = 0; i < at_most(line_blocks(factor), 2); i++)
    for (unsigned j = 0; j < blocks; j++) {
      Value word = words[factor_index(factor, line + i, is_wide ? depth : depth + j)];
      tile[i + 2 * j] = is_wide ? word_at(unit, as_type(unit, word, LLVMVectorType(unit->i32, 2)), j) : word;
    }
}

static void add_tile_products(Unit *unit, Multiplication how, Element sum, Value *sums, const Value *a,
                              const Value *b) {
  Fragment left = {how.shape, 'a', how.a, false}, right = {how.shape, 'b', how.b, false};
  const unsigned per_block = words_per_sum_block(sum), step = words_per_step(unit, left, sum);
  ProductKind kind = {0};
  kind.a = how.a, kind.b = how.b, kind.sum = sum, kind.is_xor = how.summation == SUM_XOR;
  kind.row_blocks = at_most(line_blocks(left), 2), kind.column_blocks = at_most(line_blocks(right), 2);
  kind.depth_blocks = how.a == ELEMENT_F64 ? 2 : step;
  for (unsigned row = 0; row < line_blocks(left); row += 2)
    for (unsigned column = 0; column < line_blocks(right); column += 2)
      for (unsigned depth = 0; depth < depth_words(left); depth += step) {
        Product product = {.kind = kind};
        cut_factor(unit, left, a, row, depth, kind.depth_blocks, product.a);
        cut_factor(unit, right, b, column, depth, kind.depth_blocks, product.b);
        Value *places[TILE_WORDS] = {0};
        for (unsigned i = 0; i < TILE_WORDS; i++) {
          if (!has_sum_word(kind, i)) continue;
          places[i] = &sums[sum_index(how.shape, row + i / per_block % 2, column + i / per_block / 2) * per_block +
                            i % per_block];
          product.c[i] = *places[i];
        }
        Value result = build_product(unit, &product);
        for (unsigned i = 0; i < TILE_WORDS; i++)
          if (places[i]) *places[i] = as_type(unit, word_at(unit, result, i), LLVMTypeOf(*places[i]));
      }
}

void build_multiplication(Unit *unit, Multiplication how, Value *d, const Value *a, const Value *b, const Value *c) {
  Element sum = how.c == how.d ? how.d : ELEMENT_F32;
  Type halves = LLVMVectorType(unit->f16, 2);
  unsigned count = fragment_words((Fragment){how.shape, 'c', sum, false});
  Value sums[MAX_FRAGMENT_WORDS] = {0};
  for (unsigned i = 0; i < count; i++) {
    if (how.c != sum)
      sums[i] = LLVMBuildFPExt(unit->builder, word_at(unit, as_type(unit, c[i / 2], halves), i % 2), unit->f32, "");
    else // One instruction's products alone can't overflow.
      sums[i] = how.summation == SUM_SATURATING ? const_i32(unit, 0) : c[i];
  }
  add_tile_products(unit, how, sum, sums, a, b);
  for (unsigned i = 0; i < count; i++) {
    if (how.d == sum)
      d[i] = how.summation == SUM_SATURATING ? build_intrinsic(unit, "llvm.sadd.sat", unit->i32, VALUES(c[i], sums[i]))
                                             : sums[i];
    else if (i % 2 == 0)
      d[i / 2] = LLVMBuildFPTrunc(unit->builder, pack_words(unit, &sums[i], 2, unit->f32), halves, "");
  }
}

// The offsets are i32: a count of strides, and bytes.
static Value address_at(Unit *unit, Value address, Value stride_bytes, Value strided, Value adjacent_bytes) {
  Value across = LLVMBuildNUWMul(unit->builder, build_resize(unit, strided, unit->i64),
                                 build_resize(unit, stride_bytes, unit->i64), "");
  address = LLVMBuildGEP2(unit->builder, unit->i8, address, &across, 1, "");
  return LLVMBuildGEP2(unit->builder, unit->i8, address, VALUES(build_resize(unit, adjacent_bytes, unit->i64)), "");
}

static Value stride_in_bytes(Unit *unit, Element element, Value stride) {
  unsigned bits = ELEMENTS[element].bits;
  return bits < BYTE_BITS ? build_binary_const(unit, LLVMUDiv, stride, BYTE_BITS / bits)
                          : build_binary_const(unit, LLVMMul, stride, bits / BYTE_BITS);
}

static void load_factor(Unit *unit, Fragment factor, Memory memory, Value *words) {
  bool is_wide = factor.element == ELEMENT_F64;
  unsigned blocks = at_most(line_blocks(factor), 2), depth = is_wide ? 2 : depth_words(factor);
  LoadKind kind = {0};
  kind.words = (blocks == 2 ? 3 : 1) * (depth == 2 ? 5 : 1);
  kind.element_bytes = (ELEMENTS[factor.element].bits + BYTE_BITS - 1) / BYTE_BITS;
  kind.transposed = memory.by_column == (factor.role == 'a');
  Value stride = stride_in_bytes(unit, factor.element, memory.stride);
  Value start = LLVMBuildPointerCast(unit->builder, memory.address, pointer_type(unit, SPACE_GENERIC), "");
  for (unsigned line = 0; line < line_blocks(factor); line += 2) {
    unsigned first = line * BLOCK_LINES;
    Value address = address_at(unit, start, stride, const_i32(unit, kind.transposed ? 0 : first),
                               const_i32(unit, kind.transposed ? first * kind.element_bytes : 0));
    Value tile = build_strided_load(unit, kind, address, stride);
    if (is_wide)
      words[0] =
          as_type(unit, pack_words(unit, VALUES(word_at(unit, tile, 0), word_at(unit, tile, 2)), unit->i32), unit->f64);
    for (unsigned i = 0; i < blocks * depth && !is_wide; i++)
      words[factor_index(factor, line + i % blocks, i / blocks)] = word_at(unit, tile, i % blocks + i / blocks * 2);
  }
  for (unsigned i = distinct_words(factor); i < fragment_words(factor); i++)
    words[i] = words[i - distinct_words(factor)];
}

typedef struct {
  Value address;
  unsigned alignment;
} Place;

// Where the lane's elements of an accumulator are, in the order of the fragment. Returns how many it has.
static unsigned place_sums(Unit *unit, Fragment sum, Memory memory, Place *places) {
  unsigned bytes = ELEMENTS[sum.element].bits / BYTE_BITS;
  Value lane = build_warp_lane(unit), stride = stride_in_bytes(unit, sum.element, memory.stride);
  Value g = build_binary_const(unit, LLVMLShr, lane, 2);
  Value t2 = build_binary_const(unit, LLVMShl, build_binary_const(unit, LLVMAnd, lane, 3), 1);
  Value own = address_at(unit, memory.address, stride, memory.by_column ? t2 : g,
                         build_binary_const(unit, LLVMMul, memory.by_column ? g : t2, bytes));
  for (unsigned row = 0; row < sum.shape.m; row += BLOCK_LINES)
    for (unsigned pair = 0; pair < sum.shape.n / 4; pair++) {
      unsigned column = pair / 2 * BLOCK_LINES + pair % 2;
      places[sum_index(sum.shape, row / BLOCK_LINES, pair / 2) * 2 + pair % 2] =
          (Place){address_at(unit, own, stride, const_i32(unit, memory.by_column ? column : row),
                             const_i32(unit, (memory.by_column ? row : column) * bytes)),
                  memory.by_column || pair % 2 ? bytes : 2 * bytes};
    }
  return sum.shape.m * sum.shape.n / WARP_SIZE;
}

void build_fragment_load(Unit *unit, Fragment fragment, Memory memory, Value *words) {
  if (fragment.role != 'c') {
    load_factor(unit, fragment, memory, words);
    return;
  }
  bool is_half = fragment.element == ELEMENT_F16;
  Place places[MAX_FRAGMENT_WORDS] = {0};
  Value elements[MAX_FRAGMENT_WORDS];
  unsigned count = place_sums(unit, fragment, memory, places);
  for (unsigned i = 0; i < count; i++) {
    elements[i] = LLVMBuildLoad2(unit->builder, is_half ? unit->f16 : sum_word_type(unit, fragment.element),
                                 places[i].address, "");
    LLVMSetAlignment(elements[i], places[i].alignment);
    if (!is_half) words[i] = elements[i];
    if (is_half && i % 2) words[i / 2] = pack_words(unit, &elements[i - 1], 2, unit->f16);
  }
}

// The fences keep other lanes' reads of the same memory on their side of the stores.
void build_fragment_store(Unit *unit, Fragment fragment, Memory memory, const Value *words) {
  Place places[MAX_FRAGMENT_WORDS] = {0};
  unsigned count = place_sums(unit, fragment, memory, places);
  build_fence(unit, LLVMAtomicOrderingAcquireRelease, "wavefront");
  for (unsigned i = 0; i < count; i++) {
    Value element = fragment.element == ELEMENT_F16
                        ? word_at(unit, as_type(unit, words[i / 2], LLVMVectorType(unit->f16, 2)), i % 2)
                        : words[i];
    LLVMSetAlignment(LLVMBuildStore(unit->builder, element, places[i].address), places[i].alignment);
  }
  build_fence(unit, LLVMAtomicOrderingAcquireRelease, "wavefront");
}
