// Gives a kernel that may spill a copy for small blocks, whose threads get all the registers that a thread can have.
//
// Without launch bounds, any launch may have 1,024 threads, which must share a unit's registers. The runtime takes the
// copy for a block that fits it, if it has turned out to need less scratch than the kernel.
#include "plugin/analysis/cfg.h"
#include "plugin/ir/diagnostics.h"
#include "plugin/ir/kernels.h"
#include "plugin/llvm/analyses.h"
#include "plugin/lower/describe_launches.h"
#include "plugin/passes.h"
#include <llvm-c/Target.h>

enum { MOST_REGISTERS = 256, FEWEST_TO_GAIN = 192 };
static const char BLOCK_SIZES[] = "amdgpu-flat-work-group-size";

static int words_in(Unit *unit, Type type) {
  const bool is_truth = type == unit->i1; // It lives in a mask of lanes.
  return is_truth || !LLVMTypeIsSized(type)
             ? 0
             : (int)((LLVMABISizeOfType(LLVMGetModuleDataLayout(unit->module), type) + 3) / 4);
}

// The last node of the outermost loop that holds it and begins after `start`, or the node itself.
static int held_until(const Cfg *cfg, const int *enclosing, int start, int node) {
  int end = node;
  for (int header = cfg->nodes[node].loop_end == NO_LOOP ? enclosing[node] : node; header > start;
       header = enclosing[header])
    end = cfg->nodes[header].loop_end;
  return end;
}

// The most words that are live at once, with the blocks laid out in a line. An array counts if it could be registers.
static int estimate_pressure(Unit *unit, Value kernel) {
  const Cfg cfg = cfg_of(unit, kernel);
  int *enclosing = unit_alloc(unit, cfg.count, sizeof(int)), count = 0, arrays = 0;
  Map places = {0};
  for (int node = 0, open = NO_LOOP; node < cfg.count; node++) {
    while (open != NO_LOOP && !loop_contains(&cfg, open, node)) open = enclosing[open];
    enclosing[node] = open;
    if (cfg.nodes[node].loop_end != NO_LOOP) open = node;
    for (Value at = LLVMGetFirstInstruction(cfg.nodes[node].block); at; at = LLVMGetNextInstruction(at))
      map_put(unit, &places, at, count++);
  }
  int *changes = unit_alloc(unit, (size_t)count + 1, sizeof(int));
  for (int node = 0; node < cfg.count; node++)
    for (Value at = LLVMGetFirstInstruction(cfg.nodes[node].block); at; at = LLVMGetNextInstruction(at)) {
      if (LLVMIsAAllocaInst(at) && words_in(unit, LLVMGetAllocatedType(at)) <= MOST_REGISTERS / 2)
        arrays += words_in(unit, LLVMGetAllocatedType(at));
      int last = map_get(&places, at);
      for (LLVMUseRef use = LLVMGetFirstUse(at); use; use = LLVMGetNextUse(use)) {
        const int user_node = node_of(&cfg, LLVMGetUser(use));
        if (user_node == NOT_FOUND) continue;
        const int end = user_node < node ? node : held_until(&cfg, enclosing, node, user_node);
        const bool is_straight = end == user_node && (end == node || cfg.nodes[end].loop_end == NO_LOOP) &&
                                 !LLVMIsAPHINode(LLVMGetUser(use));
        const int place =
            map_get(&places, is_straight ? LLVMGetUser(use) : LLVMGetBasicBlockTerminator(cfg.nodes[end].block));
        if (place > last) last = place;
      }
      const int words = llvm_is_divergent(unit->host, at) ? words_in(unit, LLVMTypeOf(at)) : 0;
      changes[map_get(&places, at)] += words, changes[last] -= words;
    }
  int most = 0;
  for (int place = 0, live = 0; place < count; place++)
    if ((live += changes[place]) > most) most = live;
  return most + arrays;
}

bool opt_small_blocks(Unit *unit, Value kernel) {
  const char *sizes = string_attribute(unit, kernel, BLOCK_SIZES);
  const unsigned registers = registers_for_thread(unit, kernel);
  if (registers > FEWEST_TO_GAIN || !sizes || strcmp(sizes, "1,1024") != 0 || has_overflow(kernel) ||
      string_attribute(unit, kernel, "amdgpu-num-vgpr") || estimate_pressure(unit, kernel) < (int)registers)
    return false;
  report_remark(unit, kernel,
                "the kernel may spill, so it has a copy with more registers for blocks of up to %d threads",
                __CROSSWARP_SMALL_BLOCK);
  Value copy = add_kernel_copy(unit, kernel, __CROSSWARP_SMALL_SUFFIX);
  set_string_attribute(unit, copy, BLOCK_SIZES, unit_format(unit, "1,%d", __CROSSWARP_SMALL_BLOCK));
  remove_string_attribute(copy, "amdgpu-waves-per-eu");
  remove_string_attribute(copy, "amdgpu-agpr-alloc"); // Values may spill into the accumulation registers.
  return true;
}
