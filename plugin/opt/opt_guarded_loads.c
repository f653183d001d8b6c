// Issues all the loads of `if (i < n) sum += p[i]; if (j < n) sum += p[j]; ...` before it waits for the first.
//
// Each load stays behind its guard. What is computed from them moves below the last, where selects take the guards'
// place.
#include "plugin/analysis/cfg.h"
#include "plugin/analysis/ordering.h"
#include "plugin/ir/builder.h"
#include "plugin/ir/diagnostics.h"
#include "plugin/llvm/code_motion.h"
#include "plugin/llvm/instructions.h"
#include "plugin/passes.h"

// A guard that no lane passes would have needed neither the registers nor the arithmetic, so there must be little.
enum { MOST_GUARDS = 8, MOST_LOADS_FOR_EACH = 2, MOST_LATE_FOR_EACH = 6 };

typedef struct {
  Block head, guarded, join;
} Guard;

typedef struct {
  Guard guards[MOST_GUARDS];
  int count;
  ValueList loads, late; // The second is what depends on the first, in order.
  Map is_loaded;         // Both.
} Chain;

static bool find_guard(const Cfg *cfg, int head, Guard *guard) {
  const Node *at = &cfg->nodes[head];
  for (int side = 0; side < 2 && is_conditional_branch(LLVMGetBasicBlockTerminator(at->block)); side++) {
    const int guarded = at->successors[side], join = at->successors[!side];
    if (cfg->nodes[guarded].predecessor_count != 1 || cfg->nodes[join].predecessor_count != 2 || join <= guarded ||
        cfg->nodes[guarded].successor_count != 1 || cfg->nodes[guarded].successors[0] != join)
      continue;
    *guard = (Guard){at->block, cfg->nodes[guarded].block, cfg->nodes[join].block};
    return true;
  }
  return false;
}

static bool uses_loaded(const Chain *chain, Value instruction) {
  for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
    if (map_has(&chain->is_loaded, LLVMGetOperand(instruction, i))) return true;
  return false;
}

static bool stays_behind(const Chain *chain, Value instruction, Block guarded) {
  for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
    Value operand = LLVMIsAInstruction(LLVMGetOperand(instruction, i));
    if (operand && LLVMGetInstructionParent(operand) == guarded && !map_has(&chain->is_loaded, operand)) return true;
  }
  return false;
}

// False if something that depends on the loads can't move.
static bool follow_loads(Unit *unit, Chain *chain, Block block, Block guarded, bool only_phis) {
  for (Value at = LLVMGetFirstInstruction(block); at && (!only_phis || LLVMIsAPHINode(at));
       at = LLVMGetNextInstruction(at)) {
    const bool is_late = uses_loaded(chain, at);
    if (is_late && (!(LLVMIsAPHINode(at) || llvm_is_speculatable(at)) || stays_behind(chain, at, guarded)))
      return false;
    const bool is_load = block == guarded && LLVMIsALoadInst(at) && space_touched(at) == SPACE_GLOBAL;
    if (is_late || is_load) list_add(unit, is_late ? &chain->late : &chain->loads, at);
    if (is_late || is_load) map_put(unit, &chain->is_loaded, at, true);
  }
  return true;
}

static bool follow_chain(Unit *unit, Chain *chain) {
  chain->loads.count = chain->late.count = 0, chain->is_loaded = (Map){0};
  for (int i = 0; i < chain->count; i++) {
    const Guard *guard = &chain->guards[i];
    const size_t loads = chain->loads.count, late = chain->late.count;
    if (!follow_loads(unit, chain, guard->guarded, guard->guarded, false) || chain->loads.count == loads ||
        chain->loads.count > loads + MOST_LOADS_FOR_EACH || chain->late.count == late ||
        !follow_loads(unit, chain, guard->join, guard->guarded, i == chain->count - 1))
      return false;
  }
  return chain->late.count <= (size_t)chain->count * MOST_LATE_FOR_EACH;
}

static const Guard *guard_of(const Chain *chain, Value instruction) {
  const Guard *guard = chain->guards;
  while (guard->guarded != LLVMGetInstructionParent(instruction) &&
         guard->join != LLVMGetInstructionParent(instruction))
    guard++;
  return guard;
}

static Value coming_from(Value phi, Block block) {
  return LLVMGetIncomingValue(phi, LLVMGetIncomingBlock(phi, 1) == block);
}

static void defer_uses(Unit *unit, const Chain *chain) {
  Value place = first_after_phis(chain->guards[chain->count - 1].join);
  for (size_t i = 0; i < chain->loads.count; i++) {
    Value load = chain->loads.items[i];
    const Guard *guard = guard_of(chain, load);
    build_before(unit, LLVMGetFirstInstruction(guard->join));
    Value phi = LLVMBuildPhi(unit->builder, LLVMTypeOf(load), "");
    LLVMReplaceAllUsesWith(load, phi);
    LLVMAddIncoming(phi, (Value[]){load, LLVMGetPoison(LLVMTypeOf(load))}, (Block[]){guard->guarded, guard->head}, 2);
  }
  for (size_t i = 0; i < chain->late.count; i++) {
    Value at = chain->late.items[i];
    if (!LLVMIsAPHINode(at)) {
      llvm_speculate_before(at, place);
      continue;
    }
    const Guard *guard = guard_of(chain, at);
    Value branch = LLVMGetBasicBlockTerminator(guard->head);
    const bool is_true_side = LLVMGetSuccessor(branch, 0) == guard->guarded;
    build_before(unit, place);
    replace_instruction(at, build_select(unit, LLVMGetCondition(branch),
                                         coming_from(at, is_true_side ? guard->guarded : guard->head),
                                         coming_from(at, is_true_side ? guard->head : guard->guarded)));
  }
}

bool opt_guarded_loads(Unit *unit, Value function) {
  const Cfg cfg = cfg_of(unit, function);
  bool changed = false;
  for (int head = 0; head < cfg.count;) {
    Chain chain = {0};
    int end = head;
    while (chain.count < MOST_GUARDS && find_guard(&cfg, end, &chain.guards[chain.count]))
      end = map_get(&cfg.index, chain.guards[chain.count++].join);
    while (chain.count > 1 && !follow_chain(unit, &chain)) chain.count--;
    head = chain.count > 1 ? map_get(&cfg.index, chain.guards[chain.count - 1].join) : head + 1;
    if (chain.count < 2) continue;
    report_remark(unit, chain.loads.items[0], "%zu guarded loads are in flight together", chain.loads.count);
    defer_uses(unit, &chain);
    changed = true;
  }
  return changed;
}
