// Finds the largest regions in which no branch can part the lanes of a wave before a product.
#include "plugin/matrix/regions.h"
#include "plugin/analysis/reconvergence.h"
#include "plugin/analysis/uniformity.h"
#include "plugin/ir/builder.h"
#include "plugin/ir/wave.h"
#include "plugin/llvm/code_motion.h"
#include "plugin/llvm/instructions.h"
#include "plugin/matrix/loads.h"
#include "plugin/matrix/units.h"

typedef struct {
  Unit *unit;
  Regions *regions;
  const Cfg *cfg;
  bool *multiplies, *loads; // By node.
  Divergence divergence;
  int *span; // Room for find_span.
} Search;

bool is_native_product(const Unit *unit, Value instruction) {
  return is_product(instruction) && native_instruction(unit, product_kind(instruction));
}

// Raising may take in the loads of shared memory around matrix code, and the arithmetic on its sums.
static Value widen(Value edge, Value (*step)(Value)) {
  for (Value at = step(edge); at && !LLVMIsAPHINode(at) && !LLVMIsATerminatorInst(at) && !llvm_may_write_memory(at);
       at = step(at))
    if (is_plain_load(at) || is_sum_arithmetic(at)) edge = at;
  return edge;
}

// Gives blocks of their own to the matrix code and to phis, so that a region need take nothing else with it.
static void cut_blocks(Unit *unit, Value function) {
  ValueList cuts = {0};
  for (Block block = LLVMGetFirstBasicBlock(function); block; block = LLVMGetNextBasicBlock(block)) {
    Value first = NULL, last = NULL, body = first_after_phis(block);
    for (Value at = body; at; at = LLVMGetNextInstruction(at)) {
      if (is_native_product(unit, at) || is_tile_load(at)) last = at;
      if (!first) first = last;
    }
    if (body != LLVMGetFirstInstruction(block)) list_add(unit, &cuts, body);
    if (!first) continue;
    list_add(unit, &cuts, widen(first, LLVMGetPreviousInstruction));
    list_add(unit, &cuts, LLVMGetNextInstruction(widen(last, LLVMGetNextInstruction)));
  }
  for (size_t i = 0; i < cuts.count; i++) llvm_split_block(cuts.items[i]);
}

// A trap ends the whole wave.
static bool is_dead_end(const Cfg *cfg, int node) {
  return LLVMIsAUnreachableInst(LLVMGetBasicBlockTerminator(cfg->nodes[node].block));
}

// Lists the nodes that lanes may run divergently after `branch`, and returns the node at which they reconverge.
static int find_span(Divergence *divergence, int branch, int *span, int *count) {
  *count = 0;
  diverge_at(divergence, branch);
  for (Place place; take_next_lanes(divergence, &place);)
    for (int node = place.node; node <= last_node_of(divergence->cfg, place); node++) {
      if (place.repeats && node == place.node) // The loop's nodes that are listed already come again.
        while (*count && span[*count - 1] >= node) --*count;
      span[(*count)++] = node;
      pass_node(divergence, place, node);
    }
  return divergence->count ? divergence->places[0].node : divergence->cfg->count;
}

static bool is_inside(const Search *search, const Region *region, Value value) {
  return LLVMIsAInstruction(value) && node_of(search->cfg, value) >= region->first &&
         node_of(search->cfg, value) <= region->last;
}

// Whether an operand is the same in all lanes if conditions from before the region are. Notes those.
static bool assume_uniform(const Search *search, Region *region, Value user, unsigned operand) {
  Value condition = LLVMGetOperand(user, operand);
  if (LLVMIsAConstant(condition) || map_has(&search->regions->uniform, condition)) return true;
  if (LLVMTypeOf(condition) != search->unit->i1) return false;
  if (!is_inside(search, region, condition)) {
    list_add(search->unit, &region->users, user);
    list_add(search->unit, &region->operands, const_i32(search->unit, operand));
    return true;
  }
  bool is_logic = LLVMIsABinaryOperator(condition) || LLVMIsASelectInst(condition) || LLVMIsAFreezeInst(condition);
  for (int i = 0; is_logic && i < LLVMGetNumOperands(condition); i++)
    is_logic = assume_uniform(search, region, condition, i);
  return is_logic;
}

static bool has_one_entry(const Cfg *cfg, int first, int last) {
  int entries = 0;
  for (int node = 0; node < cfg->count; node++)
    for (int i = 0; (node < first || node > last) && i < cfg->nodes[node].successor_count; i++) {
      int next = cfg->nodes[node].successors[i];
      if ((next > first && next <= last) || (next == first && cfg->nodes[node].successor_count > 1)) return false;
      entries += next == first;
    }
  return entries == 1;
}

static bool is_exit_of(const Search *search, const Region *region, int node) {
  Value phi = LLVMIsAPHINode(LLVMGetFirstInstruction(search->cfg->nodes[node].block));
  if (search->cfg->nodes[node].loop_end != NO_LOOP) return false;
  for (unsigned i = 0; phi && i < LLVMCountIncoming(phi); i++)
    if (!is_inside(search, region, LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(phi, i)))) return false;
  return phi != NULL;
}

// A warp's lanes all run each product. So if a wave is a warp and can't get round one, it is whole from the start.
static bool must_multiply(const Search *search, const Region *region) {
  const Cfg *cfg = search->cfg;
  for (int node = region->first, furthest = node; node <= region->last && furthest <= node; node++) {
    if (search->multiplies[node]) return true;
    if (!cfg->nodes[node].successor_count && !is_dead_end(cfg, node)) return false;
    for (int i = 0; i < cfg->nodes[node].successor_count; i++) {
      int next = cfg->nodes[node].successors[i];
      if (next < region->first) return false;
      if (next > furthest && !is_dead_end(cfg, next)) furthest = next;
    }
  }
  return false;
}

static bool try_region(const Search *search, int first, int last, Region *result) {
  Unit *unit = search->unit;
  const Cfg *cfg = search->cfg;
  if (!has_one_entry(cfg, first, last)) return false;
  Region region = {.first = first, .last = last};
  bool *diverged = unit_alloc(unit, 2 * (size_t)cfg->count + 1, sizeof(bool)), *reconverged = diverged + cfg->count;
  Divergence divergence = search->divergence;
  divergence.first = first;
  for (int branch = first, *span = search->span, count; branch <= last; branch++) {
    if (!is_divergent_branch(cfg, &search->regions->uniform, branch)) continue;
    int join = find_span(&divergence, branch, span, &count);
    bool parts_a_product = false;
    for (int i = 0; i < count; i++) parts_a_product |= span[i] <= last && search->multiplies[span[i]];
    Value terminator = LLVMGetBasicBlockTerminator(cfg->nodes[branch].block);
    if (parts_a_product && !assume_uniform(search, &region, terminator, 0)) return false;
    for (int i = 0; i < count && !parts_a_product; i++) diverged[span[i]] = true;
    reconverged[join] |= !parts_a_product && count;
  }
  for (int node = first; node < cfg->count; node++)
    if (node <= last || is_exit_of(search, &region, node))
      map_put(unit, &region.lanes, cfg->nodes[node].block,
              diverged[node]      ? LANES_DIVERGED
              : reconverged[node] ? LANES_RECONVERGED
                                  : LANES_CONVERGED);
  region.is_certain = unit->gpu->wave_size == WARP_SIZE && !region.users.count && must_multiply(search, &region);
  *result = region;
  return true;
}

// A node, or a loop with all that it holds.
static int end_of_item(const Cfg *cfg, int node) {
  return cfg->nodes[node].loop_end == NO_LOOP ? node : cfg->nodes[node].loop_end;
}

static bool item_has(const Cfg *cfg, const bool *marked, int item) {
  for (int node = item; node <= end_of_item(cfg, item); node++)
    if (marked[node]) return true;
  return false;
}

// The longest region from `first` that ends in a product. Returns false if there is none.
static bool grow_region(const Search *search, int first, int last, Region *region) {
  const Cfg *cfg = search->cfg;
  bool found = false;
  for (int item = first; item <= last; item = end_of_item(cfg, item) + 1) {
    if (!item_has(cfg, search->multiplies, item)) continue;
    if (!try_region(search, first, end_of_item(cfg, item), region)) break;
    found = true;
  }
  return found;
}

// A region may start at a load, which can then give its tile in the unit's layout.
static void cover(const Search *search, int first, int last) {
  const Cfg *cfg = search->cfg;
  for (int item = first, end; item <= last; item = end + 1) {
    end = end_of_item(cfg, item);
    Region *region = &search->regions->items[search->regions->count];
    if (!item_has(cfg, search->multiplies, item) && !search->loads[item]) continue;
    if (grow_region(search, item, last, region)) {
      end = region->last;
      search->regions->count++;
    } else {
      cover(search, item + 1, end);
    }
  }
}

Regions find_regions(Unit *unit, Value function) {
  cut_blocks(unit, function);
  Regions regions = {.cfg = cfg_of(unit, function)};
  int count = regions.cfg.count;
  regions.items = unit_alloc(unit, count, sizeof(Region));
  bool *followed = unit_alloc(unit, (size_t)count + 1, sizeof(bool));
  for (int node = 0; node <= count; node++) followed[node] = node == count || !is_dead_end(&regions.cfg, node);
  Search search = {unit,
                   &regions,
                   &regions.cfg,
                   unit_alloc(unit, count, sizeof(bool)),
                   unit_alloc(unit, count, sizeof(bool)),
                   divergence_in(unit, &regions.cfg, followed, 0),
                   unit_alloc(unit, count, sizeof(int))};
  regions.uniform = uniform_values(unit, function);
  for (int node = 0; node < count; node++) {
    Block block = regions.cfg.nodes[node].block;
    for (Value at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at)) {
      search.multiplies[node] |= is_native_product(unit, at);
      search.loads[node] |= is_tile_load(at);
    }
  }
  cover(&search, 0, count - 1);
  return regions;
}

static Value jump_into(const Cfg *cfg, const Region *region) {
  LLVMUseRef use = LLVMGetFirstUse(LLVMBasicBlockAsValue(cfg->nodes[region->first].block));
  while (map_has(&region->lanes, LLVMGetInstructionParent(LLVMGetUser(use)))) use = LLVMGetNextUse(use);
  return LLVMGetUser(use);
}

void guard_region(Unit *unit, const Cfg *cfg, Region *region) {
  Value jump = jump_into(cfg, region);
  Block guard = LLVMGetInstructionParent(jump);
  region->entry = llvm_split_block(jump);
  map_put(unit, &region->lanes, region->entry, LANES_CONVERGED);
  if (region->is_certain) return;

  ValueList blocks = {0};
  list_add(unit, &blocks, LLVMBasicBlockAsValue(region->entry));
  for (int node = region->first; node < cfg->count; node++)
    if (map_has(&region->lanes, cfg->nodes[node].block))
      list_add(unit, &blocks, LLVMBasicBlockAsValue(cfg->nodes[node].block));
  Value old = LLVMGetBasicBlockTerminator(guard), all = LLVMConstAllOnes(wave_mask_type(unit));
  build_before(unit, old);
  Value branch = LLVMBuildCondBr(unit->builder, LLVMConstAllOnes(unit->i1), region->entry, region->entry);
  LLVMInstructionEraseFromParent(old);
  llvm_copy_second_successor(branch, blocks.items, blocks.count);

  build_before(unit, branch);
  Value is_whole = build_compare(unit, LLVMIntEQ, build_wave_ballot(unit, LLVMConstAllOnes(unit->i1)), all);
  for (size_t i = 0; i < region->users.count; i++) {
    unsigned operand = LLVMConstIntGetZExtValue(region->operands.items[i]);
    Value votes =
        build_wave_ballot(unit, LLVMBuildFreeze(unit->builder, LLVMGetOperand(region->users.items[i], operand), ""));
    Value holds = build_compare(unit, LLVMIntEQ, votes, all);
    is_whole = build_binary(unit, LLVMAnd, is_whole,
                            build_binary(unit, LLVMOr, holds, build_compare_const(unit, LLVMIntEQ, votes, 0)));
    // The back end must see it as uniform too, or it may run a product with no lanes instead of jumping over it.
    LLVMSetOperand(region->users.items[i], operand, holds);
  }
  LLVMSetCondition(branch, is_whole);
}
