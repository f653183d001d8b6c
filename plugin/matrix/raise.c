// Treats the products of a region as one chain. Each operand is traced back to where it can be had in the unit's layout
// for least: an earlier product, a phi that is raised in turn, a load, or a constant. Only where the trail ends does a
// tile change its layout, and it changes back only where other code looks at it.
//
// Nothing here knows which unit it works for: see units.h.
#include "plugin/matrix/raise.h"
#include "plugin/ir/builder.h"
#include "plugin/llvm/instructions.h"
#include "plugin/matrix/other_lanes.h"
#include "plugin/matrix/units.h"

typedef struct Tile Tile;
struct Tile {
  Form form;
  Origins origins;
  Words native;
  bool is_sum; // The result of products, or a phi of such: its words in NVIDIA's layout are made from the native ones.
  bool is_derived; // Arithmetic on a sum. The original stays, for as long as anything in NVIDIA's layout uses it.
  Value phis[2];   // One for each warp. They get their incoming values last, since those may depend on them.
  bool is_filled;
  Tile *next;
};

typedef struct {
  Unit *unit;
  const Regions *regions;
  const Region *region;
  OtherLanes other_lanes;
  Tile *tiles;
} Chain;

static bool same_form(const Form *left, const Form *right) {
  return left->word == right->word && !memcmp(&left->cuda, &right->cuda, sizeof(Layout)) &&
         !memcmp(&left->native, &right->native, sizeof(Layout));
}

static Tile *add_tile(Chain *chain, const Form *form, const Origins *origins) {
  Tile *tile = unit_alloc(chain->unit, 1, sizeof *tile);
  *tile = (Tile){.form = *form, .origins = *origins, .next = chain->tiles};
  return chain->tiles = tile;
}

static Value any_word(const Origins *origins) {
  const Origin *word = origins->at;
  while (!word->value) word++;
  return word->value;
}

static bool all_words(const Origins *origins, bool (*fits)(Origin word, Value model)) {
  for (const Origin *word = origins->at; word < origins->at + TILE_WORDS; word++)
    if (word->value && !fits(*word, any_word(origins))) return false;
  return true;
}

static bool is_same_constant(Origin word, Value model) {
  return word.index == WHOLE_VALUE && word.value == model && LLVMIsAConstant(model);
}

static bool is_like(Origin word, Value model) {
  return word.index == WHOLE_VALUE && LLVMIsAInstruction(word.value) && LLVMIsAInstruction(model) &&
         LLVMGetInstructionOpcode(word.value) == LLVMGetInstructionOpcode(model) &&
         LLVMGetInstructionParent(word.value) == LLVMGetInstructionParent(model);
}

static bool has_type_of(Origin word, Value model) {
  return is_like(word, model) && LLVMTypeOf(LLVMGetOperand(word.value, 0)) == LLVMTypeOf(LLVMGetOperand(model, 0));
}

static bool are_phis(const Chain *chain, const Origins *origins) {
  return LLVMIsAPHINode(any_word(origins)) && all_words(origins, is_like) &&
         lanes_at(chain->region, any_word(origins)) == LANES_CONVERGED;
}

// The last to be defined, of those in the region.
static Value last_word(const Chain *chain, const Origins *origins) {
  const Cfg *cfg = &chain->regions->cfg;
  Value last = any_word(origins);
  for (const Origin *word = origins->at; word < origins->at + TILE_WORDS; word++) {
    if (!word->value || lanes_at(chain->region, word->value) == LANES_DIVERGED) continue;
    bool is_later = lanes_at(chain->region, last) == LANES_DIVERGED || node_of(cfg, word->value) > node_of(cfg, last) ||
                    (node_of(cfg, word->value) == node_of(cfg, last) && llvm_comes_before(last, word->value));
    if (is_later) last = word->value;
  }
  return last;
}

// A tile that has more words will do, unless one of those comes later: it would not be there yet.
static Tile *find_tile(const Chain *chain, const Form *form, const Origins *origins) {
  for (Tile *tile = chain->tiles; tile; tile = tile->next) {
    unsigned slot = 0;
    while (slot < TILE_WORDS && (!origins->at[slot].value || same_origin(origins->at[slot], tile->origins.at[slot])))
      slot++;
    if (slot == TILE_WORDS && same_form(form, &tile->form) &&
        (tile->phis[0] || last_word(chain, &tile->origins) == last_word(chain, origins)))
      return tile;
  }
  return NULL;
}

static unsigned words_for_warp(const Chain *chain, const Form *form) {
  return slot_count(&form->native) * WARP_SIZE / chain->unit->gpu->wave_size;
}

// The phis are vectors, as the instructions' operands are, so that the back end keeps each in one run of registers.
static void start_phis(Chain *chain, Tile *tile) {
  Unit *unit = chain->unit;
  unsigned count = words_for_warp(chain, &tile->form);
  for (unsigned slot = 0; slot < slot_count(&tile->form.native); slot++) {
    build_before(unit, any_word(&tile->origins));
    if (slot % count == 0)
      tile->phis[slot / count] = LLVMBuildPhi(unit->builder, LLVMVectorType(tile->form.word, count), "");
    build_after_in(unit, chain->region, any_word(&tile->origins));
    tile->native.at[slot] = word_at(unit, tile->phis[slot / count], slot % count);
  }
}

static Origins operands_of(const Origins *origins, unsigned operand) {
  Origins operands = {0};
  for (unsigned slot = 0; slot < TILE_WORDS; slot++)
    if (origins->at[slot].value)
      operands.at[slot] = origin_of((Origin){LLVMGetOperand(origins->at[slot].value, operand), WHOLE_VALUE});
  return operands;
}

static Tile *raise_tile(Chain *chain, const Form *form, const Origins *origins, bool is_sum);

static bool is_in_another_slot(Origin word, unsigned slot, const Origins *left, const Origins *right) {
  for (unsigned other = 0; other < TILE_WORDS; other++)
    if (other != slot && (same_origin(word, left->at[other]) || same_origin(word, right->at[other]))) return true;
  return false;
}

// Scaling a sum, as attention does between products, works as well in any layout. A word may be a pair of halves.
static bool raise_scaling(Chain *chain, Tile *tile) {
  Value model = any_word(&tile->origins);
  if (!all_words(&tile->origins, is_like) || LLVMGetInstructionOpcode(model) != LLVMFMul ||
      !all_words(&tile->origins, has_type_of) || lanes_at(chain->region, model) == LANES_DIVERGED)
    return false;
  // The optimiser may have swapped the operands of some. The scales are those that several words share.
  Origins sums = operands_of(&tile->origins, 0), scales = operands_of(&tile->origins, 1);
  for (unsigned slot = 0; slot < TILE_WORDS; slot++) {
    const Origin first = sums.at[slot];
    if (is_in_another_slot(first, slot, &sums, &scales)) sums.at[slot] = scales.at[slot], scales.at[slot] = first;
  }
  Tile *known = find_tile(chain, &tile->form, &sums);
  if (known ? !known->is_sum : !are_phis(chain, &sums)) return false;
  Words left = raise_tile(chain, &tile->form, &sums, true)->native,
        right = raise_tile(chain, &tile->form, &scales, false)->native;
  build_after_in(chain->unit, chain->region, last_word(chain, &tile->origins));
  for (unsigned slot = 0; slot < slot_count(&tile->form.native); slot++) {
    Value sum = as_type(chain->unit, left.at[slot], LLVMTypeOf(model));
    Value scale = as_type(chain->unit, right.at[slot], LLVMTypeOf(model));
    tile->native.at[slot] = as_type(chain->unit, build_binary(chain->unit, LLVMFMul, sum, scale), tile->form.word);
  }
  return true;
}

static void change_layout(Chain *chain, Tile *tile) {
  Words words = {0};
  build_after_in(chain->unit, chain->region, last_word(chain, &tile->origins));
  for (unsigned slot = 0; slot < TILE_WORDS; slot++)
    if (tile->origins.at[slot].value)
      words.at[slot] = build_origin(chain->unit, tile->origins.at[slot], tile->form.word);
  tile->native = build_native_words(chain->unit, &tile->form, words);
}

// Words that are loaded, and perhaps converted, are loaded again by the lanes that need them.
static bool load_again(Chain *chain, const Form *form, const Origins *origins, Words *words) {
  Unit *unit = chain->unit;
  Value model = any_word(origins);
  if (lanes_at(chain->region, model) == LANES_DIVERGED) return false;
  // Their addresses come from other lanes, which pays only if that is done once for many trips.
  if (is_plain_load(model) && !is_in_loop(&chain->other_lanes, model)) return false;
  const bool converts = LLVMIsACastInst(model) && all_words(origins, has_type_of);
  const Origins sources = converts ? operands_of(origins, 0) : *origins;
  if (converts ? !load_again(chain, form, &sources, words)
               : !build_loads(unit, &chain->other_lanes.reader, origins, &form->cuda, &form->native, words))
    return false;
  for (unsigned slot = 0; slot < slot_count(&form->native) && converts; slot++)
    words->at[slot] =
        LLVMBuildCast(unit->builder, opcode_of(model),
                      as_type(unit, words->at[slot], LLVMTypeOf(LLVMGetOperand(model, 0))), LLVMTypeOf(model), "");
  return true;
}

static bool raise_loads(Chain *chain, Tile *tile) {
  if (!load_again(chain, &tile->form, &tile->origins, &tile->native)) return false;
  for (unsigned slot = 0; slot < slot_count(&tile->form.native); slot++)
    tile->native.at[slot] = as_type(chain->unit, tile->native.at[slot], tile->form.word);
  return true;
}

static Tile *raise_tile(Chain *chain, const Form *form, const Origins *origins, bool is_sum) {
  Tile *tile = find_tile(chain, form, origins);
  if (tile) return tile;
  tile = add_tile(chain, form, origins);
  if (all_words(origins, is_same_constant)) {
    for (unsigned slot = 0; slot < slot_count(&form->native); slot++)
      tile->native.at[slot] = LLVMConstBitCast(any_word(origins), form->word);
  } else if (are_phis(chain, origins)) {
    tile->is_sum = is_sum;
    start_phis(chain, tile);
  } else if (is_sum ? !raise_scaling(chain, tile) : form->word != chain->unit->i32 || !raise_loads(chain, tile)) {
    change_layout(chain, tile);
  }
  return tile;
}

static Origin incoming_word(Value phi, Block from) {
  return origin_of((Origin){LLVMGetIncomingValue(phi, first_edge_from(phi, from)), WHOLE_VALUE});
}

static void fill_phis(Chain *chain, Tile *tile) {
  Value model = any_word(&tile->origins);
  unsigned count = words_for_warp(chain, &tile->form);
  for (unsigned edge = 0; edge < LLVMCountIncoming(model); edge++) {
    Block from = LLVMGetIncomingBlock(model, edge);
    Origins incoming = {0};
    for (unsigned slot = 0; slot < TILE_WORDS; slot++)
      if (tile->origins.at[slot].value) incoming.at[slot] = incoming_word(tile->origins.at[slot].value, from);
    Words words = raise_tile(chain, &tile->form, &incoming, tile->is_sum)->native;
    build_before(chain->unit, LLVMGetBasicBlockTerminator(from));
    for (size_t warp = 0; warp * count < slot_count(&tile->form.native); warp++) {
      unsigned first = first_edge_from(model, from);
      Value vector = first < edge ? LLVMGetIncomingValue(tile->phis[warp], first)
                                  : pack_words(chain->unit, &words.at[warp * count], count, tile->form.word);
      LLVMAddIncoming(tile->phis[warp], &vector, &from, 1);
    }
  }
  tile->is_filled = true;
}

// Raises the phis that take a sum on one edge, so that it leaves a loop before it changes its layout.
static void follow_sums(Chain *chain, Block block, Block from) {
  ValueList phis = {0};
  for (Value at = LLVMGetFirstInstruction(block); LLVMIsAPHINode(at); at = LLVMGetNextInstruction(at))
    if (LLVMCountIncoming(at)) list_add(chain->unit, &phis, at);
  Origin *incoming = unit_alloc(chain->unit, phis.count, sizeof(Origin));
  for (size_t i = 0; i < phis.count; i++) incoming[i] = incoming_word(phis.items[i], from);
  for (const Tile *tile = chain->tiles; tile; tile = tile->next) {
    Origins taken = {0};
    bool any = false;
    for (unsigned slot = 0; slot < TILE_WORDS && tile->is_sum; slot++)
      for (size_t i = 0; i < phis.count && tile->origins.at[slot].value; i++)
        if (same_origin(incoming[i], tile->origins.at[slot]))
          taken.at[slot] = (Origin){phis.items[i], WHOLE_VALUE}, any = true;
    if (any) raise_tile(chain, &tile->form, &taken, true);
  }
}

static void raise_phis(Chain *chain) {
  const Cfg *cfg = &chain->regions->cfg;
  for (const Tile *newest = NULL; newest != chain->tiles;) {
    newest = chain->tiles;
    for (Tile *tile = chain->tiles; tile; tile = tile->next)
      if (tile->phis[0] && !tile->is_filled) fill_phis(chain, tile);
    for (int node = chain->region->first; node < cfg->count; node++) {
      Value phi = LLVMGetFirstInstruction(cfg->nodes[node].block);
      while (LLVMIsAPHINode(phi) && !LLVMCountIncoming(phi)) phi = LLVMGetNextInstruction(phi);
      for (unsigned edge = 0;
           LLVMIsAPHINode(phi) && lanes_at(chain->region, phi) == LANES_CONVERGED && edge < LLVMCountIncoming(phi);
           edge++)
        follow_sums(chain, cfg->nodes[node].block, LLVMGetIncomingBlock(phi, edge));
    }
  }
}

// The one instruction that uses a word, or NULL.
static Value user_of(Origin word) {
  Value found = NULL;
  for (LLVMUseRef use = LLVMGetFirstUse(word.value); use; use = LLVMGetNextUse(use)) {
    Value user = LLVMGetUser(use);
    const bool passes_it_on = LLVMIsABitCastInst(user) || LLVMIsAExtractElementInst(user);
    if (word.index != WHOLE_VALUE && !LLVMIsAExtractElementInst(user)) return NULL;
    if (passes_it_on && !same_origin(origin_of((Origin){user, WHOLE_VALUE}), origin_of(word))) continue;
    if (found) return NULL;
    found = passes_it_on ? user_of((Origin){user, WHOLE_VALUE}) : user;
    if (!found) return NULL;
  }
  return found;
}

static bool has_flags_of(Origin word, Value model) {
  return has_type_of(word, model) &&
         (LLVMIsACastInst(model) || LLVMGetFastMathFlags(word.value) == LLVMGetFastMathFlags(model));
}

static bool are_distinct(const Origins *origins) {
  for (unsigned slot = 0; slot < TILE_WORDS; slot++)
    for (unsigned other = 0; other < slot; other++)
      if (same_origin(origins->at[slot], origins->at[other])) return false;
  return true;
}

// The other operand of such arithmetic, if it needs no change of layout.
static const Tile *free_operand(Chain *chain, const Form *form, const Origins *origins, bool is_added) {
  const Tile *known = find_tile(chain, form, origins);
  if (known) return known;
  if (all_words(origins, is_same_constant) || (is_added && are_phis(chain, origins) && are_distinct(origins)))
    return raise_tile(chain, form, origins, true);
  Tile loaded = {.form = *form, .origins = *origins};
  if (!raise_loads(chain, &loaded)) return NULL;
  Tile *tile = add_tile(chain, form, origins);
  tile->native = loaded.native;
  return tile;
}

// Quantised products convert each sum, scale it and add it to an accumulator. All that works as well in any layout.
// Gives the tile of the next step, or NULL.
static Tile *follow_arithmetic(Chain *chain, const Tile *sum) {
  Unit *unit = chain->unit;
  Origins results = {0}, others = {0};
  for (unsigned slot = 0; slot < TILE_WORDS; slot++) {
    Value user = sum->origins.at[slot].value ? user_of(sum->origins.at[slot]) : NULL;
    if (!user || !is_sum_arithmetic(user) || lanes_at(chain->region, user) == LANES_DIVERGED) return NULL;
    results.at[slot] = (Origin){user, WHOLE_VALUE};
    for (int i = 0; i < LLVMGetNumOperands(user); i++) {
      const Origin operand = origin_of((Origin){LLVMGetOperand(user, i), WHOLE_VALUE});
      if (!same_origin(operand, sum->origins.at[slot])) others.at[slot] = operand;
    }
  }
  Value model = any_word(&results);
  Form form = sum->form;
  form.word = unit->f32;
  if (!all_words(&results, has_flags_of) || find_tile(chain, &form, &results)) return NULL;
  const Tile *other = LLVMIsACastInst(model) ? NULL : free_operand(chain, &form, &others, opcode_of(model) == LLVMFAdd);
  if (!other && !LLVMIsACastInst(model)) return NULL;
  Tile *tile = add_tile(chain, &form, &results);
  tile->is_sum = tile->is_derived = true;
  build_after_in(unit, chain->region, last_word(chain, &results));
  for (unsigned slot = 0; slot < slot_count(&form.native); slot++) {
    Value word = tile->native.at[slot] = LLVMInstructionClone(model);
    LLVMSetOperand(word, 0, as_type(unit, sum->native.at[slot], LLVMTypeOf(LLVMGetOperand(model, 0))));
    if (other) LLVMSetOperand(word, 1, other->native.at[slot]);
    LLVMInsertIntoBuilder(unit->builder, word);
  }
  return tile;
}

static void raise_product(Chain *chain, Value call) {
  ProductKind kind = product_kind(call);
  Words operands[OPERAND_COUNT];
  Form form;
  for (Operand operand = OPERAND_A; operand < OPERAND_COUNT; operand++) {
    Origins origins = operand_origins(call, PRODUCT_A + operand);
    form = form_of(chain->unit, kind, operand);
    operands[operand] = raise_tile(chain, &form, &origins, operand == OPERAND_SUM)->native;
  }
  Origins origins = result_origins(call);
  Tile *result = add_tile(chain, &form, &origins);
  build_before(chain->unit, call);
  result->native = build_native_product(chain->unit, kind, operands);
  result->is_sum = true;
  while (result && (form.word == chain->unit->i32 || form.word == chain->unit->f32))
    result = follow_arithmetic(chain, result);
}

// Gives the users of a sum its words in NVIDIA's layout. What no one uses is removed afterwards.
static void serve_users(Chain *chain, const Tile *tile) {
  Unit *unit = chain->unit;
  Value model = any_word(&tile->origins);
  Words native = tile->native;
  if (is_product(model)) {
    build_before(unit, model);
  } else {
    unsigned count = words_for_warp(chain, &tile->form);
    build_after_in(unit, chain->region, model);
    for (unsigned slot = 0; slot < slot_count(&tile->form.native); slot++)
      native.at[slot] = word_at(unit, tile->phis[slot / count], slot % count);
  }
  Words words = build_layout_change(unit, &tile->form.native, &tile->form.cuda, native);
  if (is_product(model)) {
    LLVMReplaceAllUsesWith(model, pack_words(unit, words.at, TILE_WORDS, LLVMGetElementType(LLVMTypeOf(model))));
    return;
  }
  for (unsigned slot = 0; slot < TILE_WORDS; slot++) {
    Value phi = tile->origins.at[slot].value;
    if (phi) LLVMReplaceAllUsesWith(phi, as_type(unit, words.at[slot], LLVMTypeOf(phi)));
  }
}

void raise_region(Unit *unit, const Regions *regions, const Region *region) {
  Chain chain = {unit, regions, region, other_lanes_in(unit, regions, region), NULL};
  ValueList products = {0};
  for (int node = region->first; node <= region->last; node++)
    for (Value at = LLVMGetFirstInstruction(regions->cfg.nodes[node].block); at; at = LLVMGetNextInstruction(at))
      if (is_native_product(unit, at)) list_add(unit, &products, at);
  for (size_t i = 0; i < products.count; i++) raise_product(&chain, products.items[i]);
  raise_phis(&chain);
  for (const Tile *tile = chain.tiles; tile; tile = tile->next)
    if (tile->is_sum && !tile->is_derived) serve_users(&chain, tile);
  for (size_t i = 0; i < products.count; i++) LLVMInstructionEraseFromParent(products.items[i]);
}
