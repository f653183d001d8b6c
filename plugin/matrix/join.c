// mma.sync's tiles are smaller than AMD's. Two products that share a factor are one product of twice the width, and one
// that adds to another's result is one of twice the depth.
#include "plugin/matrix/join.h"
#include "plugin/ir/builder.h"
#include "plugin/ir/map.h"
#include "plugin/llvm/code_motion.h"
#include "plugin/llvm/instructions.h"
#include "plugin/matrix/loads.h"
#include "plugin/matrix/units.h"

typedef enum { COLUMNS, ROWS, DEPTH } Direction;

typedef struct {
  Value call; // NULL once it has been joined.
  ProductKind kind;
  Origins a, b;
} Candidate;

typedef struct {
  Candidate *items;
  size_t count;
} Candidates;

static bool can_grow(const Unit *unit, ProductKind kind, Direction direction) {
  if (direction != DEPTH) return (direction == ROWS ? kind.row_blocks : kind.column_blocks) == 1;
  // A sum of halves is rounded after each product.
  return kind.depth_blocks < TILE_WORDS / 2 && kind.sum != ELEMENT_F16 && gains_by_depth(unit, kind);
}

static Candidates find_candidates(Unit *unit, Block block, Direction direction) {
  ValueList calls = {0};
  for (Value at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at))
    if (is_product(at) && can_grow(unit, product_kind(at), direction)) list_add(unit, &calls, at);
  Candidates candidates = {unit_alloc(unit, calls.count, sizeof(Candidate)), calls.count};
  for (size_t i = 0; i < calls.count; i++)
    candidates.items[i] =
        (Candidate){calls.items[i], product_kind(calls.items[i]), operand_origins(calls.items[i], PRODUCT_A),
                    operand_origins(calls.items[i], PRODUCT_B)};
  return candidates;
}

// The second's words follow the first's at a distance of `shift` slots.
static Origins interleave(Origins first, const Origins *second, unsigned shift) {
  for (unsigned i = 0; i + shift < TILE_WORDS; i++)
    if (second->at[i].value) first.at[i + shift] = second->at[i];
  return first;
}

static bool only_moves_words(Value instruction) {
  return LLVMIsAExtractElementInst(instruction) || LLVMIsAInsertElementInst(instruction) ||
         LLVMIsABitCastInst(instruction) || LLVMIsAShuffleVectorInst(instruction);
}

static bool only_feeds(Unit *unit, Map *seen, Value value, Value product) {
  for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use)) {
    Value user = LLVMGetUser(use);
    if (user == product || map_has(seen, user)) continue;
    map_put(unit, seen, user, true);
    if (!only_moves_words(user) || !only_feeds(unit, seen, user, product)) return false;
  }
  return true;
}

// A deeper factor must still be loaded in one go, or joining would cost a change of layout.
static bool continues(Unit *unit, const Candidate *first, const Candidate *second) {
  Origins result = result_origins(first->call), sum = operand_origins(second->call, PRODUCT_C);
  if (!same_origins(&result, &sum)) return false;
  Origins a = interleave(first->a, &second->a, 2 * first->kind.depth_blocks),
          b = interleave(first->b, &second->b, 2 * first->kind.depth_blocks);
  return last_load_of(&a) && last_load_of(&b) && only_feeds(unit, &(Map){0}, first->call, second->call);
}

// Moves whatever depends on `first` to after `second`, if that changes nothing.
static bool sink_dependants(Unit *unit, Value first, Value second) {
  Map dependent = {0};
  ValueList moved = {0};
  map_put(unit, &dependent, first, true);
  for (Value at = first; at != second;) {
    at = LLVMGetNextInstruction(at);
    if (!at) return false;
    bool depends = false;
    for (int i = 0; i < LLVMGetNumOperands(at); i++) depends |= map_has(&dependent, LLVMGetOperand(at, i));
    if (!depends) continue;
    if (at == second || llvm_has_effects(at)) return false;
    map_put(unit, &dependent, at, true);
    list_add(unit, &moved, at);
  }
  for (size_t i = moved.count; i-- > 0;) llvm_move_after(moved.items[i], second);
  return true;
}

static void build_words(Unit *unit, const Origins *origins, Type type, Value *words) {
  for (unsigned i = 0; i < TILE_WORDS; i++)
    words[i] = origins->at[i].value ? build_origin(unit, origins->at[i], type) : NULL;
}

static void replace_by_part(Unit *unit, Value call, Value joined, unsigned shift) {
  Value words[TILE_WORDS] = {0};
  for (unsigned i = 0; i < TILE_WORDS; i++)
    if (has_sum_word(product_kind(call), i)) words[i] = word_at(unit, joined, i + shift);
  LLVMReplaceAllUsesWith(call, pack_words(unit, words, TILE_WORDS, LLVMGetElementType(LLVMTypeOf(call))));
}

// The joined product goes before `last`, which is the later of the two.
static void join(Unit *unit, Value low, Value high, Value last, Direction direction) {
  Product product = {.kind = product_kind(low)};
  Origins a = operand_origins(low, PRODUCT_A), b = operand_origins(low, PRODUCT_B), c = operand_origins(low, PRODUCT_C);
  Origins more_a = operand_origins(high, PRODUCT_A), more_b = operand_origins(high, PRODUCT_B),
          more_c = operand_origins(high, PRODUCT_C);
  unsigned factor_shift = direction == DEPTH ? 2 * product.kind.depth_blocks : 1;
  unsigned sum_shift = direction == DEPTH ? 0 : words_per_sum_block(product.kind.sum) << (direction == COLUMNS);
  if (direction != COLUMNS) a = interleave(a, &more_a, factor_shift);
  if (direction != ROWS) b = interleave(b, &more_b, factor_shift);
  if (direction != DEPTH) c = interleave(c, &more_c, sum_shift);
  product.kind.column_blocks <<= direction == COLUMNS;
  product.kind.row_blocks <<= direction == ROWS;
  product.kind.depth_blocks <<= direction == DEPTH;
  build_before(unit, last);
  build_words(unit, &a, unit->i32, product.a);
  build_words(unit, &b, unit->i32, product.b);
  build_words(unit, &c, LLVMGetElementType(LLVMTypeOf(low)), product.c);
  Value joined = build_product(unit, &product);
  if (direction == DEPTH) LLVMReplaceAllUsesWith(low, LLVMGetPoison(LLVMTypeOf(low)));
  if (direction != DEPTH) replace_by_part(unit, low, joined, 0);
  replace_by_part(unit, high, joined, sum_shift);
  LLVMInstructionEraseFromParent(low);
  LLVMInstructionEraseFromParent(high);
}

// Code often runs over its tiles back and forth. Their order in a pair is that in which the block first uses them.
static bool is_used_earlier(const Candidates *all, const Origins *factor, const Origins *other, Direction direction) {
  for (const Candidate *at = all->items;; at++) {
    const Origins *used = direction == COLUMNS ? &at->b : &at->a;
    if (same_origins(used, factor) || same_origins(used, other)) return same_origins(used, factor);
  }
}

static bool try_join(Unit *unit, const Candidates *all, const Candidate *first, const Candidate *second,
                     Direction direction) {
  if (!second->call || second->kind.bits != first->kind.bits) return false;
  bool in_order = true;
  if (direction == DEPTH) {
    if (!continues(unit, first, second)) return false;
  } else {
    bool by_columns = direction == COLUMNS;
    if (!same_origins(by_columns ? &first->a : &first->b, by_columns ? &second->a : &second->b) ||
        !sink_dependants(unit, first->call, second->call))
      return false;
    in_order =
        is_used_earlier(all, by_columns ? &first->b : &first->a, by_columns ? &second->b : &second->a, direction);
  }
  join(unit, in_order ? first->call : second->call, in_order ? second->call : first->call, second->call, direction);
  return true;
}

static void join_along(Unit *unit, Block block, Direction direction) {
  Candidates all = find_candidates(unit, block, direction);
  for (Candidate *first = all.items; first < all.items + all.count; first++)
    for (Candidate *second = first + 1; first->call && second < all.items + all.count; second++)
      if (try_join(unit, &all, first, second, direction)) first->call = second->call = NULL;
}

void join_products(Unit *unit, Block block) {
  static const Direction DIRECTIONS[] = {COLUMNS, ROWS, DEPTH, DEPTH};
  for (size_t i = 0; i < sizeof DIRECTIONS / sizeof *DIRECTIONS; i++) join_along(unit, block, DIRECTIONS[i]);
}
