// The operations that all matrix code becomes, whatever its spelling and whatever the GPU. They stay opaque calls until
// the late stage.
//
// Their values are registers ("words") in NVIDIA's layout. A factor's word is a block of 8 lines (rows of A, columns
// of B) by 16 bytes along k, and lane 4g + t holds the t-th four bytes of line g. Word `i + 2j` is block i of lines
// and j along k. Doubles are split: there j says which half of its number a lane holds.
#pragma once
#include "plugin/analysis/primitives.h"

typedef enum {
#define ELEMENT(constant, name, bits) ELEMENT_##constant,
#include "headers/crosswarp/matrix/elements.def"
#undef ELEMENT
  ELEMENT_COUNT
} Element;

typedef struct {
  const char *name;
  unsigned bits;
} ElementInfo;
extern const ElementInfo ELEMENTS[ELEMENT_COUNT];

static inline bool is_integer_element(Element element) { return element >= ELEMENT_S32; }

enum { BLOCK_LINES = 8, BLOCK_BYTES = 16, WORD_BYTES = 4, TILE_WORDS = 8, LOAD_WORDS = 4 };

// D = A B + C for up to 16 rows and 16 columns. Word `e + 2i + 4j` of C and D is column 2t + e of row g, in block i of
// rows and j of columns. Halves come in pairs, as word `i + 2j`.
typedef union {
  uint32_t bits;
  struct {
    unsigned a : 4, b : 4, sum : 4; // Elements.
    unsigned row_blocks : 2, column_blocks : 2, depth_blocks : 3;
    unsigned is_xor : 1; // Bits are combined by xor, not by and.
  };
} ProductKind;

// A word that the kind does not have is NULL.
typedef struct {
  ProductKind kind;
  Value a[TILE_WORDS], b[TILE_WORDS], c[TILE_WORDS];
} Product;

enum { PRODUCT_KIND = 1, PRODUCT_A, PRODUCT_B, PRODUCT_C };

bool is_product(Value value);
ProductKind product_kind(Value call);
bool has_factor_word(ProductKind kind, unsigned line_blocks, unsigned word);
bool has_sum_word(ProductKind kind, unsigned word);
// The words that a block of 8 by 8 sums takes.
static inline unsigned words_per_sum_block(Element sum) { return sum == ELEMENT_F16 ? 1 : 2; }
Type sum_word_type(Unit *unit, Element sum);
// Returns a vector of TILE_WORDS.
Value build_product(Unit *unit, const Product *product);
// Takes a product's operands (`vectors` is A, B and C) apart at the builder's place.
Product read_product(Unit *unit, ProductKind kind, const Value *vectors);

typedef union {
  uint32_t bits;
  struct {
    unsigned words : 4; // A bit for each that is loaded.
    unsigned element_bytes : 4;
    unsigned transposed : 1; // In memory, lines are adjacent and k is strided.
  };
} LoadKind;

enum { LOAD_KIND = 1, LOAD_ADDRESS, LOAD_STRIDE };

bool is_tile_load(Value value);
LoadKind load_kind(Value call);
// Both return a vector of LOAD_WORDS. This is ldmatrix: lane 8j + r has the shared address of row r of word j.
Value build_row_load(Unit *unit, LoadKind kind, Value address);
// A factor at a generic address, with a stride in bytes. Both are the same in all of the warp.
Value build_strided_load(Unit *unit, LoadKind kind, Value address, Value stride);

// A vector of `count` words as `type`. A NULL word is undefined.
Value pack_words(Unit *unit, const Value *words, unsigned count, Type type);
Value word_at(Unit *unit, Value vector, unsigned index);
Value as_type(Unit *unit, Value value, Type type);
// The value that another lane of the warp has, for a word of any type.
Value build_warp_read(Unit *unit, Value word, Value lane);
Value build_warp_lane(Unit *unit);
