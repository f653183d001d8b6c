// A group is complete where a region begins and after a wait for all of it, until a branch splits it.
#include "plugin/progress/partners.h"
#include "plugin/analysis/waits.h"

enum { BOTH_GROUPS = GROUP_WAVE | GROUP_WARP };

typedef struct {
  Unit *unit;
  const Cfg *cfg;
  const Zones *zones;
  const Hazards *hazards;
  unsigned char *kept; // By node, the groups that its branch is to keep together.
  PartnerTests tests;
} Plan;

static unsigned groups_awaited(Value instruction) {
  if (PRIMITIVES[wait_at(instruction)].waits == WAITS_FOR_BLOCK) return BOTH_GROUPS;
  return wait_at(instruction) && has_full_mask(instruction) ? GROUP_WARP : 0;
}

static bool every_trip_awaits(const Plan *plan, int header, unsigned groups) {
  bool *awaits = new_loop_marks(plan->unit, plan->cfg, header);
  for (int node = header; loop_contains(plan->cfg, header, node); node++)
    for (Value at = LLVMGetFirstInstruction(plan->cfg->nodes[node].block); at; at = LLVMGetNextInstruction(at))
      awaits[node - header] |= (groups_awaited(at) & groups) == groups;
  return every_trip_passes(plan->unit, plan->cfg, header, awaits);
}

// A test inside a loop is one more way out of it, which the back end pays for in each trip. If each trip waits for a
// whole group, it is enough that the group enters and leaves together.
static void keep_loop_whole(Plan *plan, int header) {
  const Cfg *cfg = plan->cfg;
  const unsigned groups = every_trip_awaits(plan, header, BOTH_GROUPS)   ? BOTH_GROUPS
                          : !every_trip_awaits(plan, header, GROUP_WARP) ? 0
                          : plan->unit->gpu->wave_size == WARP_SIZE      ? BOTH_GROUPS
                                                                         : GROUP_WARP;
  const int latch = exiting_latch(cfg, header);
  if (latch != NOT_FOUND && plan->zones->splits[latch] & groups) plan->kept[latch] = groups;
  for (int node = 0; node < header; node++)
    if (cfg->nodes[node].successor_count == 1 && cfg->nodes[node].successors[0] == header) plan->kept[node] = groups;
}

// Gives the groups that are complete after a node. The last time round, it also lists the tests.
static unsigned pass_block(Plan *plan, int node, unsigned complete, bool lists) {
  const Node *here = &plan->cfg->nodes[node];
  for (Value at = LLVMGetFirstInstruction(here->block); at; at = LLVMGetNextInstruction(at)) {
    if (!wait_at(at)) continue;
    const unsigned needed = groups_awaited(at) | GROUP_WARP;
    if (lists && (needed & ~complete || map_has(&plan->hazards->overlapping, at)))
      list_add(plan->unit, &plan->tests.places, at);
    complete |= groups_awaited(at);
  }
  const unsigned kept = plan->kept[node];
  const bool is_latch = here->successor_count > 1;
  if (lists && kept && (is_latch || kept & ~complete)) {
    list_add(plan->unit, &plan->tests.places, LLVMGetBasicBlockTerminator(here->block));
    map_put(plan->unit, &plan->tests.groups, LLVMGetBasicBlockTerminator(here->block), (int)kept);
  }
  return is_latch ? complete & ~(plan->zones->splits[node] & ~kept) : complete | kept;
}

PartnerTests plan_partner_tests(Unit *unit, const Cfg *cfg, const Zones *zones, const Hazards *hazards,
                                const Region *region) {
  Plan plan = {unit, cfg, zones, hazards, unit_alloc(unit, cfg->count, 1), {{0}, {0}}};
  for (int i = 0; i < region->count; i++)
    if (cfg->nodes[region->nodes[i]].loop_end != NO_LOOP) keep_loop_whole(&plan, region->nodes[i]);
  unsigned char *incomplete = unit_alloc(unit, cfg->count, 1);
  for (bool grew = true; grew;) {
    grew = false;
    for (int i = -1; i < region->count; i++) {
      const int node = i < 0 ? region->entry : region->nodes[i];
      const Node *at = &cfg->nodes[node];
      const unsigned lacking =
          i < 0 ? zones->splits[node] : BOTH_GROUPS & ~pass_block(&plan, node, BOTH_GROUPS & ~incomplete[node], false);
      for (int way = 0; way < at->successor_count; way++) {
        grew |= at->successors[way] <= node && (lacking & ~incomplete[at->successors[way]]);
        incomplete[at->successors[way]] |= lacking;
      }
    }
  }
  for (int i = 0; i < region->count; i++)
    pass_block(&plan, region->nodes[i], BOTH_GROUPS & ~incomplete[region->nodes[i]], true);
  return plan.tests;
}
