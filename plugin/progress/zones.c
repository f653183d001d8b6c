// A branch's zone is all that runs before its lanes reconverge.
#include "plugin/progress/zones.h"
#include "plugin/analysis/reconvergence.h"
#include "plugin/analysis/uniformity.h"
#include "plugin/analysis/waits.h"
#include "plugin/llvm/instructions.h"

// All by node, and one more for leaving.
typedef struct {
  const Cfg *cfg;
  bool *waits, *writes, *matters, *all;
} Facts;

static bool *new_marks(Unit *unit, const Cfg *cfg) { return unit_alloc(unit, (size_t)cfg->count + 1, sizeof(bool)); }

static Facts gather_facts(Unit *unit, const Cfg *cfg, Value *spin_loops) {
  Facts facts = {cfg, new_marks(unit, cfg), new_marks(unit, cfg), new_marks(unit, cfg), new_marks(unit, cfg)};
  for (int node = 0; node < cfg->count; node++) {
    const bool fails = LLVMIsAUnreachableInst(LLVMGetBasicBlockTerminator(cfg->nodes[node].block));
    facts.waits[node] = spin_loops[node] != NULL;
    for (Value at = LLVMGetFirstInstruction(cfg->nodes[node].block); at; at = LLVMGetNextInstruction(at)) {
      facts.waits[node] |= wait_at(at) != NOT_PRIMITIVE;
      facts.writes[node] |= !fails && writes_for_others(at);
    }
    facts.matters[node] = facts.waits[node] || facts.writes[node];
    facts.all[node] = !fails || facts.waits[node];
  }
  facts.all[cfg->count] = true;
  spread_backwards(cfg, facts.matters, NULL);
  return facts;
}

typedef struct {
  bool waits, writes, loses_lanes;
} Zone;

static Zone walk_zone(const Facts *facts, Divergence *divergence, int branch, bool *is_divergent) {
  Zone zone = {0};
  diverge_at(divergence, branch);
  for (Place place; take_next_lanes(divergence, &place);)
    for (int node = place.node; node <= last_node_of(facts->cfg, place); node++) {
      const Node *at = &facts->cfg->nodes[node];
      is_divergent[node] = true;
      zone.waits |= facts->waits[node];
      zone.writes |= facts->writes[node];
      for (int i = 0; i < at->successor_count; i++)
        zone.loses_lanes |= !facts->matters[at->successors[i]] && facts->all[at->successors[i]];
      pass_node(divergence, place, node);
    }
  return zone;
}

Zones find_zones(Unit *unit, const Cfg *cfg, Value *spin_loops) {
  const Facts facts = gather_facts(unit, cfg, spin_loops);
  const Map in_wave = uniform_among(unit, cfg->function, unit->gpu->wave_size);
  const Map in_warp = unit->gpu->wave_size == WARP_SIZE ? in_wave : uniform_among(unit, cfg->function, WARP_SIZE);
  Divergence until_idle = divergence_in(unit, cfg, facts.matters, 0),
             until_end = divergence_in(unit, cfg, facts.all, 0);
  Zones zones = {new_marks(unit, cfg), unit_alloc(unit, cfg->count, 1)};
  for (int branch = 0; branch < cfg->count; branch++) {
    if (!is_divergent_branch(cfg, &in_wave, branch)) continue;
    Zone zone = walk_zone(&facts, &until_idle, branch, zones.is_divergent);
    // The back end may run the writes of lanes on their way out last of all.
    if (zone.writes && zone.loses_lanes) zone = walk_zone(&facts, &until_end, branch, zones.is_divergent);
    if (zone.waits) zones.splits[branch] = GROUP_WAVE | (is_divergent_branch(cfg, &in_warp, branch) ? GROUP_WARP : 0);
  }
  return zones;
}
