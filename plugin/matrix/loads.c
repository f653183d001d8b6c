// Works out, for every lane, where in memory each of its words is.
#include "plugin/matrix/loads.h"
#include "plugin/ir/builder.h"
#include "plugin/ir/formula.h"
#include "plugin/llvm/instructions.h"
#include <stdlib.h>

static bool is_strided(Value load) { return primitive_of(load) == PRIMITIVE_STRIDED_LOAD; }

bool is_plain_load(Value load) {
  return LLVMIsALoadInst(load) && !LLVMGetVolatile(load) && LLVMGetOrdering(load) == LLVMAtomicOrderingNotAtomic &&
         LLVMGetPointerAddressSpace(LLVMTypeOf(LLVMGetOperand(load, 0))) == SPACE_SHARED;
}

static Value address_of(Value load) { return LLVMGetOperand(load, is_plain_load(load) ? 0 : LOAD_ADDRESS); }

static bool is_loaded(Origin word) {
  return word.index == WHOLE_VALUE ? is_plain_load(word.value) : is_tile_load(word.value);
}

static bool are_alike(Value load, Value other) {
  if (is_plain_load(load) || is_plain_load(other))
    return is_plain_load(load) && is_plain_load(other) && LLVMTypeOf(load) == LLVMTypeOf(other) &&
           LLVMGetInstructionParent(load) == LLVMGetInstructionParent(other);
  LoadKind kind = load_kind(load), other_kind = load_kind(other);
  return primitive_of(load) == primitive_of(other) &&
         LLVMGetInstructionParent(load) == LLVMGetInstructionParent(other) &&
         kind.transposed == other_kind.transposed && kind.element_bytes == other_kind.element_bytes &&
         (!is_strided(load) || LLVMGetOperand(load, LOAD_STRIDE) == LLVMGetOperand(other, LOAD_STRIDE));
}

static Value next_unless_writing(Value at) {
  return at && !llvm_may_write_memory(at) ? LLVMGetNextInstruction(at) : NULL;
}

// NULL if memory may change between them. It walks on from both, so as to go no further than they are apart.
static Value later_load(Value one, Value other) {
  for (Value after_one = one, after_other = other; after_one || after_other;) {
    if (after_one == other) return other;
    if (after_other == one) return one;
    after_one = next_unless_writing(after_one), after_other = next_unless_writing(after_other);
  }
  return NULL;
}

Value last_load_of(const Origins *words) {
  Value last = words->at[0].value;
  for (const Origin *word = words->at; word < words->at + TILE_WORDS; word++) {
    if (!word->value && word != words->at) continue;
    if (!word->value || !is_loaded(*word) || !are_alike(word->value, last)) return NULL;
    last = later_load(last, word->value);
    if (!last) return NULL;
  }
  return last;
}

// An address less its constant part, so that loads which differ only in that share their work.
typedef struct {
  Value base; // A pointer, or a shared address as a number.
  int64_t offset;
} Address;

static Address split_address(Unit *unit, Value pointer) {
  enum { LARGEST_OFFSET = 1 << 24 };
  bool is_shared = LLVMGetPointerAddressSpace(LLVMTypeOf(pointer)) == SPACE_SHARED;
  Address address = {pointer, 0};
  for (Value before = NULL; address.base != before;) {
    Value value = before = address.base;
    int64_t offset = 0;
    if (adds_constant(value)) {
      offset = LLVMConstIntGetSExtValue(LLVMGetOperand(value, 1));
      address.base = LLVMGetOperand(value, 0);
    } else if (is_shared && LLVMIsAIntToPtrInst(value) && LLVMTypeOf(LLVMGetOperand(value, 0)) == unit->i32) {
      address.base = LLVMGetOperand(value, 0);
    } else if (LLVMIsAPtrToIntInst(value) && LLVMTypeOf(LLVMGetOperand(value, 0)) == LLVMTypeOf(pointer)) {
      address.base = LLVMGetOperand(value, 0);
    } else if (LLVMTypeOf(value) == LLVMTypeOf(pointer)) {
      Value stripped = llvm_strip_offsets(unit->module, value, &offset);
      bool is_usable = LLVMTypeOf(stripped) == LLVMTypeOf(value) && llabs(offset) < LARGEST_OFFSET;
      address.base = is_usable ? stripped : value;
      offset = is_usable ? offset : 0;
    }
    address.offset += offset;
  }
  return address;
}

// Where each lane finds one piece of one word: the base of word `origin`, as lane `source` has it, and so many strides
// and bytes on.
typedef struct {
  LaneTable origin, source, strides, bytes;
  unsigned alignment;
} Piece;

typedef struct {
  Unit *unit;
  const Origins *words;
  const Layout *from, *to;
  Value load; // The last.
  Address addresses[TILE_WORDS];
} Plan;

// `byte` is one of the word that `holder` has of a load's result `index`.
static void locate_in_load(const Plan *plan, unsigned index, unsigned holder, unsigned byte, unsigned lane,
                           Piece *piece) {
  if (is_plain_load(plan->load)) {
    piece->source.at[lane] = (int32_t)holder;
    return;
  }
  LoadKind kind = load_kind(plan->load);
  unsigned warp = holder & WARP_SIZE, line = holder % WARP_SIZE / 4, t = holder % 4, size = kind.element_bytes;
  unsigned along = t * WORD_BYTES + byte, row = line, within = along;
  if (is_strided(plan->load)) {
    along = size > WORD_BYTES ? t * size + index / 2 * WORD_BYTES : along + index / 2 * BLOCK_BYTES;
    row = line += index % 2 * BLOCK_LINES, within = along;
  }
  if (kind.transposed) row = along / size, within = line * size + along % size;
  piece->source.at[lane] = (int32_t)(is_strided(plan->load) ? warp : warp + index * BLOCK_LINES + row);
  piece->strides.at[lane] = (int32_t)(is_strided(plan->load) ? row : 0);
  piece->bytes.at[lane] = (int32_t)within;
}

static bool locate(const Plan *plan, unsigned slot, unsigned byte, Piece *piece) {
  *piece = (Piece){0};
  unsigned low_bits = BLOCK_BYTES;
  for (unsigned lane = 0; lane < plan->unit->gpu->wave_size; lane++) {
    unsigned position = position_at(plan->to, lane, slot), origin = slot_holding(plan->from, position);
    if (!plan->words->at[origin].value) origin &= ~1U; // Lines that the tile lacks repeat the others.
    locate_in_load(plan, plan->words->at[origin].index, lane_holding(plan->from, position), byte, lane, piece);
    low_bits |=
        is_plain_load(plan->load) ? LLVMGetAlignment(plan->words->at[origin].value) : (unsigned)piece->bytes.at[lane];
    piece->origin.at[lane] = (int32_t)origin;
    piece->bytes.at[lane] += (int32_t)plan->addresses[origin].offset;
  }
  piece->alignment = low_bits & -low_bits;
  return is_regular(plan->unit, &piece->source) && is_additive(plan->unit, &piece->strides) &&
         is_additive(plan->unit, &piece->bytes);
}

// A strided load's arguments are the same in all of a warp, so a lane need not ask for its own warp's.
static Value in_source_lanes(const Plan *plan, LaneReader *reader, Value value, const Piece *piece) {
  bool is_own = is_strided(plan->load);
  for (unsigned lane = 0; lane < plan->unit->gpu->wave_size; lane++)
    is_own &= piece->source.at[lane] == (int32_t)(lane & WARP_SIZE);
  return is_own || LLVMIsAConstant(value) ? value : reader->read(reader, value, &piece->source, plan->load);
}

static Value build_base(const Plan *plan, LaneReader *reader, const Piece *piece) {
  Unit *unit = plan->unit;
  Value base = NULL;
  unsigned wanted = 0;
  for (unsigned lane = 0; lane < unit->gpu->wave_size; lane++) wanted |= 1U << piece->origin.at[lane];
  while (wanted) {
    Value own = plan->addresses[__builtin_ctz(wanted)].base;
    unsigned sharing = 0;
    for (unsigned i = 0; i < TILE_WORDS; i++) sharing |= (unsigned)(plan->addresses[i].base == own) << i;
    wanted &= ~sharing;
    own = reinterpret(unit, in_source_lanes(plan, reader, own, piece), LLVMTypeOf(address_of(plan->load)));
    Value shares =
        base ? build_binary(unit, LLVMLShr, const_i32(unit, sharing), build_table(unit, &piece->origin)) : NULL;
    base = base ? build_select(unit, build_resize(unit, shares, unit->i1), own, base) : own;
  }
  return base;
}

static Value advance(Unit *unit, Value pointer, Value bytes) {
  return LLVMBuildGEP2(unit->builder, unit->i8, pointer, &bytes, 1, "");
}

// What differs among lanes comes first, so that pieces share it and the rest becomes the instruction's offset.
static Value build_piece(const Plan *plan, LaneReader *reader, const Piece *piece, Type type) {
  Unit *unit = plan->unit;
  Value address = build_base(plan, reader, piece);
  address = advance(unit, address, build_table_part(unit, &piece->bytes));
  if (is_strided(plan->load)) {
    Value stride =
        build_resize(unit, in_source_lanes(plan, reader, LLVMGetOperand(plan->load, LOAD_STRIDE), piece), unit->i64);
    address =
        advance(unit, address,
                build_binary(unit, LLVMMul, extend(unit, build_table_part(unit, &piece->strides), 64, true), stride));
    address = advance(unit, address, build_binary_const(unit, LLVMMul, stride, piece->strides.at[0]));
  }
  address = advance(unit, address, const_i32(unit, piece->bytes.at[0]));
  Value loaded = LLVMBuildLoad2(unit->builder, type, address, "");
  LLVMSetAlignment(loaded, piece->alignment);
  return loaded;
}

static bool can_locate_all(const Plan *plan, unsigned piece_bytes) {
  Piece piece;
  for (unsigned slot = 0; slot < slot_count(plan->to); slot++)
    for (unsigned byte = 0; byte < WORD_BYTES; byte += piece_bytes)
      if (!locate(plan, slot, byte, &piece)) return false;
  return true;
}

// Each word is loaded by itself, with its true alignment. The back end joins neighbours into wide loads.
bool build_loads(Unit *unit, LaneReader *reader, const Origins *words, const Layout *from, const Layout *to,
                 Words *loaded) {
  Plan plan = {.unit = unit, .words = words, .from = from, .to = to, .load = last_load_of(words)};
  if (!plan.load) return false;
  LoadKind kind = is_plain_load(plan.load) ? (LoadKind){0} : load_kind(plan.load);
  unsigned piece_bytes = kind.transposed && kind.element_bytes < WORD_BYTES ? kind.element_bytes : WORD_BYTES;
  for (unsigned i = 0; i < TILE_WORDS; i++)
    if (words->at[i].value) plan.addresses[i] = split_address(unit, address_of(words->at[i].value));
  if (!can_locate_all(&plan, piece_bytes)) return false;
  Type type = is_plain_load(plan.load) ? LLVMTypeOf(plan.load) : LLVMIntTypeInContext(unit->context, 8 * piece_bytes);
  build_before(unit, plan.load);
  for (unsigned slot = 0; slot < slot_count(to); slot++) {
    Value pieces[WORD_BYTES];
    for (unsigned i = 0; i < WORD_BYTES / piece_bytes; i++) {
      Piece piece;
      locate(&plan, slot, i * piece_bytes, &piece);
      pieces[i] = build_piece(&plan, reader, &piece, type);
    }
    loaded->at[slot] = is_plain_load(plan.load)
                           ? pieces[0]
                           : as_type(unit, join_lanes(unit, pieces, WORD_BYTES / piece_bytes), unit->i32);
  }
  return true;
}
