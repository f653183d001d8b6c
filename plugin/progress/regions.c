// A region grows from a hazard up its dominators, until it has one way in and one way out.
#include "plugin/progress/regions.h"
#include "plugin/analysis/waits.h"
#include "plugin/ir/builder.h"
#include "plugin/llvm/analyses.h"
#include "plugin/llvm/code_motion.h"
#include "plugin/llvm/functions.h"
#include "plugin/llvm/instructions.h"
#include <stdlib.h>

// Each region costs a walk of the whole kernel, and so may each attempt.
enum { MOST_REGIONS = 32, MOST_ATTEMPTS = 1024 };

static bool is_barrier(Value instruction) { return PRIMITIVES[primitive_of(instruction)].waits == WAITS_FOR_BLOCK; }

// The first instruction that another thread could notice, or the terminator.
static Value first_effect(Block block) {
  Value at = LLVMGetFirstInstruction(block);
  while (!LLVMIsATerminatorInst(at) && !wait_at(at) && !writes_for_others(at)) at = LLVMGetNextInstruction(at);
  return at;
}

void prepare_for_regions(Unit *unit, Value kernel) {
  llvm_run_passes(unit->host, kernel, "unreachableblockelim,loop-simplify");
  Value first = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(kernel));
  while (LLVMIsAAllocaInst(first)) first = LLVMGetNextInstruction(first);
  llvm_split_block(first);
  ValueList instructions = instructions_of(unit, kernel);
  for (size_t i = instructions.count; i-- > 0;) {
    Value at = instructions.items[i];
    if (!is_barrier(at) && !LLVMIsAReturnInst(at)) continue;
    Block block = LLVMGetInstructionParent(at);
    if (is_barrier(at)) llvm_split_block(LLVMGetNextInstruction(at));
    if (first_effect(block) != at || (!is_barrier(at) && LLVMIsAPHINode(LLVMGetFirstInstruction(block))))
      llvm_split_block(at);
  }
}

typedef enum { GOES_ON, BEGINS_WITH_BARRIER, ONLY_RETURNS, CANNOT_MOVE } Kind;

typedef struct {
  Unit *unit;
  const Cfg *cfg;
  const Zones *zones;
  // By node.
  Kind *kinds;
  int *seen_in; // The last attempt that came to it.
  Region **owners;
  int *nodes, attempts;
} Search;

static Kind kind_of(Block block) {
  for (Value at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at))
    if (LLVMIsAAllocaInst(at)) return CANNOT_MOVE; // Its memory would end with the region.
  Value effect = first_effect(block);
  return is_barrier(effect) ? BEGINS_WITH_BARRIER : LLVMIsAReturnInst(effect) ? ONLY_RETURNS : GOES_ON;
}

static int by_number(const void *left, const void *right) { return *(const int *)left - *(const int *)right; }

// Fills in all that can be reached from the entry, and says whether that is a region.
static bool grow(Search *search, Region *region, bool passes_barriers) {
  int ways_left = 0;
  *region = (Region){.entry = region->entry, .exit = NOT_FOUND, .nodes = search->nodes};
  search->attempts++;
  for (int done = -1; done < region->count; done++) {
    const Node *at = &search->cfg->nodes[done < 0 ? region->entry : region->nodes[done]];
    for (int i = 0; i < at->successor_count; i++) {
      const int next = at->successors[i];
      const Kind kind = search->kinds[next];
      if (kind == ONLY_RETURNS || (kind == BEGINS_WITH_BARRIER && !passes_barriers)) {
        const bool is_same = region->exit == next || (region->ends_kernel && kind == ONLY_RETURNS);
        if (region->exit != NOT_FOUND && !is_same) return false;
        region->exit = next, region->ends_kernel = kind == ONLY_RETURNS;
        continue;
      }
      if (next == region->entry || kind == CANNOT_MOVE) return false;
      ways_left--;
      if (search->seen_in[next] == search->attempts) continue;
      search->seen_in[next] = search->attempts;
      ways_left += search->cfg->nodes[next].predecessor_count;
      region->nodes[region->count++] = next;
    }
  }
  return ways_left == 0;
}

// Regions that were found earlier must lie wholly inside this one, or apart from it.
static bool nests(const Search *search, const Region *region, const Region *earlier) {
  for (; earlier; earlier = earlier->next) {
    int shared = 0;
    for (int i = 0; i < earlier->count; i++) shared += search->seen_in[earlier->nodes[i]] == search->attempts;
    if (shared && shared < earlier->count) return false;
  }
  return !search->owners[region->entry];
}

static bool encloses(Search *search, Region *region, Value hazard, bool passes_barriers, const Region *earlier) {
  const int seed = node_of(search->cfg, hazard);
  for (region->entry = seed; search->attempts < MOST_ATTEMPTS;) {
    const bool is_at_entry = region->entry == seed && LLVMIsATerminatorInst(hazard);
    if (!search->zones->is_divergent[region->entry] && grow(search, region, passes_barriers) &&
        (is_at_entry || search->seen_in[seed] == search->attempts) && nests(search, region, earlier))
      return true;
    if (!region->entry || (!passes_barriers && search->kinds[region->entry] == BEGINS_WITH_BARRIER)) return false;
    Block above = llvm_immediate_dominator(search->unit->host, search->cfg->nodes[region->entry].block);
    region->entry = map_get(&search->cfg->index, above);
  }
  return false;
}

// Drops the regions that the new one holds.
static Region *add_region(Search *search, Region found, Region *earlier) {
  Region *region = unit_alloc(search->unit, 1, sizeof *region);
  *region = found;
  region->nodes = unit_alloc(search->unit, found.count, sizeof(int));
  for (int i = 0; i < found.count; i++) search->owners[region->nodes[i] = found.nodes[i]] = region;
  qsort(region->nodes, found.count, sizeof(int), by_number);
  Region **end = &region->next;
  for (; earlier; earlier = earlier->next)
    if (earlier->entry != found.entry && search->owners[earlier->entry] != region) *end = earlier, end = &earlier->next;
  *end = NULL;
  return region;
}

static bool is_enclosed(const Search *search, const Region *region, Value hazard, bool at_barrier) {
  const int node = node_of(search->cfg, hazard);
  for (; region; region = region->next)
    if (search->owners[node] == region || (region->entry == node && LLVMIsATerminatorInst(hazard)))
      return !at_barrier || region->ends_kernel;
  return false;
}

Region *find_hazard_regions(Unit *unit, const Cfg *cfg, const Zones *zones, const Hazards *hazards) {
  Search search = {unit,
                   cfg,
                   zones,
                   unit_alloc(unit, cfg->count, sizeof(Kind)),
                   unit_alloc(unit, cfg->count, sizeof(int)),
                   (Region **)unit_alloc(unit, cfg->count, sizeof(Region *)),
                   unit_alloc(unit, cfg->count, sizeof(int)),
                   0};
  for (int node = 0; node < cfg->count; node++) search.kinds[node] = kind_of(cfg->nodes[node].block);
  llvm_forget_analyses(unit->host, cfg->function);
  Region *regions = NULL;
  for (size_t i = 0, count = 0; i < hazards->causes.count; i++) {
    Value cause = hazards->causes.items[i];
    // Lanes that meet at different barriers may stay out of step to the end.
    const bool at_barrier = is_barrier(hazards->waits.items[i]);
    if (is_enclosed(&search, regions, cause, at_barrier)) continue;
    Region found = {0};
    if (++count > MOST_REGIONS || !((!at_barrier && encloses(&search, &found, cause, false, regions)) ||
                                    encloses(&search, &found, cause, true, regions)))
      return NULL;
    regions = add_region(&search, found, regions);
  }
  return regions;
}

// A region's results pass through new variables, which must not be undefined as they go round a scheduler's loop.
static void clear_results(Unit *unit, Value call, const Map *old_variables) {
  build_before(unit, call);
  for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++) {
    Value variable = LLVMIsAAllocaInst(LLVMGetOperand(call, i));
    if (variable && !map_has(old_variables, variable))
      LLVMBuildStore(unit->builder, LLVMConstNull(LLVMGetAllocatedType(variable)), variable);
  }
}

Value outline_region(Unit *unit, const Cfg *cfg, const Region *region) {
  ValueList blocks = {0};
  Block first = llvm_split_block(LLVMGetBasicBlockTerminator(cfg->nodes[region->entry].block));
  list_add(unit, &blocks, LLVMBasicBlockAsValue(first));
  for (int i = 0; i < region->count; i++)
    list_add(unit, &blocks, LLVMBasicBlockAsValue(cfg->nodes[region->nodes[i]].block));
  for (size_t i = 0; region->ends_kernel && i < blocks.count; i++) {
    Value end = LLVMGetBasicBlockTerminator(LLVMValueAsBasicBlock(blocks.items[i]));
    for (unsigned way = 0; way < LLVMGetNumSuccessors(end); way++)
      if (LLVMIsAReturnInst(LLVMGetBasicBlockTerminator(LLVMGetSuccessor(end, way))))
        LLVMSetSuccessor(end, way, cfg->nodes[region->exit].block);
  }
  Map variables = {0};
  for (Value at = LLVMGetFirstInstruction(cfg->nodes[0].block); at; at = LLVMGetNextInstruction(at))
    map_put(unit, &variables, at, true);
  Value call = llvm_outline(blocks.items, blocks.count);
  if (call) clear_results(unit, call, &variables);
  return call;
}
