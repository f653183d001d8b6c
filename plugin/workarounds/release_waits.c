// Keeps the waits that the memory model puts before a release (AMDGPUUsage, "Memory Model").
//
// The back end drops such a wait when it sees nothing pending, and it overlooks two things: the release's own
// write-back of the L2 cache (llvm-project 178316 and 135340), and what comes round the back edge of a loop (220357). A
// wait that the IR asks for stays, and merges with the back end's own.
//
// Needed with LLVM: 20 21 22
// Reproducer: tests/passes/workarounds/write_back.cu
#include "plugin/analysis/cfg.h"
#include "plugin/analysis/ordering.h"
#include "plugin/ir/builder.h"
#include "plugin/llvm/functions.h"
#include "plugin/passes.h"
#include <llvm/Config/llvm-config.h>

enum { SHARED_ACCESSES = 1, GLOBAL_LOADS = 2, GLOBAL_STORES = 4 };

static unsigned accesses_of(Value instruction) {
  if (is_function_call(instruction) || LLVMIsAMemIntrinsic(instruction))
    return SHARED_ACCESSES | GLOBAL_LOADS | GLOBAL_STORES;
  unsigned space = space_touched(instruction);
  if (!address_touched(instruction) || space == SPACE_PRIVATE || space == SPACE_CONSTANT) return 0;
  unsigned global =
      (LLVMIsAStoreInst(instruction) ? 0 : GLOBAL_LOADS) | (LLVMIsALoadInst(instruction) ? 0 : GLOBAL_STORES);
  return space == SPACE_SHARED ? SHARED_ACCESSES : space == SPACE_GLOBAL ? global : SHARED_ACCESSES | global;
}

// The operand of s_waitcnt, in which a counter that is not waited for has its largest value.
static unsigned encode_wait(const Gpu *gpu, bool for_shared, bool for_global) {
  if (gpu->family == GPU_RDNA3) return 0x7 | (for_shared ? 0 : 0x3f0) | (for_global ? 0 : 0xfc00);
  return 0x70 | (for_shared ? 0 : gpu_is_cdna(gpu) ? 0xf00 : 0x3f00) | (for_global ? 0 : 0xc00f);
}

static void build_wait(Unit *unit, unsigned accesses) {
  const Gpu *gpu = unit->gpu;
  if (gpu->family == GPU_RDNA4) {
    Value none = LLVMConstNull(unit->i16);
    if (accesses & SHARED_ACCESSES) build_intrinsic(unit, "llvm.amdgcn.s.wait.dscnt", NULL, VALUES(none));
    if (accesses & GLOBAL_LOADS) build_intrinsic(unit, "llvm.amdgcn.s.wait.loadcnt", NULL, VALUES(none));
    if (accesses & GLOBAL_STORES) build_intrinsic(unit, "llvm.amdgcn.s.wait.storecnt", NULL, VALUES(none));
    return;
  }
  // RDNA counts stores apart, and LLVM has no intrinsic for that counter. A wait has no operand to cause a hazard.
  if (!gpu_is_cdna(gpu) && accesses & GLOBAL_STORES) {
    llvm_set_memory_use(build_asm(unit, "s_waitcnt_vscnt null, 0x0", unit->void_type, "", NO_VALUES),
                        TOUCHES_HIDDEN_STATE);
    accesses &= ~GLOBAL_STORES;
  }
  if (accesses)
    build_intrinsic(unit, "llvm.amdgcn.s.waitcnt", NULL,
                    VALUES(const_i32(unit, encode_wait(gpu, accesses & SHARED_ACCESSES, accesses & ~SHARED_ACCESSES))));
}

static bool loses_write_back(const Gpu *gpu, Scope scope) {
  if (gpu->family == GPU_CDNA2 || (gpu->family == GPU_RDNA4 && LLVM_VERSION_MAJOR < 21)) return scope == SCOPE_SYSTEM;
  return gpu_is_cdna(gpu) && scope >= SCOPE_DEVICE;
}

// The release becomes a fence of its own, so that the wait can stand between it and what is left.
static void wait_for_write_back(Unit *unit, Value release) {
  LLVMBuildFenceSyncScope(unit->builder, LLVMAtomicOrderingRelease, LLVMGetAtomicSyncScopeID(release), "");
  build_wait(unit, GLOBAL_STORES);
  LLVMAtomicOrdering rest = acquires(release) ? LLVMAtomicOrderingAcquire : LLVMAtomicOrderingMonotonic;
  if (LLVMIsAAtomicCmpXchgInst(release)) {
    LLVMSetCmpXchgSuccessOrdering(release, rest);
    LLVMSetCmpXchgFailureOrdering(release, rest);
  } else if (LLVMIsAFenceInst(release) && !acquires(release)) {
    replace_instruction(release, NULL);
  } else {
    LLVMSetOrdering(release, rest);
  }
}

// `looping` is what the loops so far do.
static void keep_waits(Unit *unit, Value release, unsigned looping) {
  Scope scope = scope_of_atomic(unit, release);
  build_before(unit, release);
  // The waves of a block on CDNA share one cache, which keeps their accesses to global memory in order.
  if (scope >= SCOPE_BLOCK)
    build_wait(unit, gpu_is_cdna(unit->gpu) && scope == SCOPE_BLOCK ? looping & SHARED_ACCESSES : looping);
  if (loses_write_back(unit->gpu, scope)) wait_for_write_back(unit, release);
}

static unsigned accesses_in_loop(const Cfg *cfg, int header) {
  unsigned accesses = 0;
  for (int node = header; loop_contains(cfg, header, node); node++)
    for (Value at = LLVMGetFirstInstruction(cfg->nodes[node].block); at; at = LLVMGetNextInstruction(at))
      accesses |= accesses_of(at);
  return accesses;
}

bool keep_release_waits(Unit *unit, Value function) {
  const Cfg cfg = cfg_of(unit, function);
  unsigned looping = 0;
  bool changed = false;
  for (int node = 0; node < cfg.count; node++) {
    looping |= accesses_in_loop(&cfg, node);
    for (Value at = LLVMGetFirstInstruction(cfg.nodes[node].block), next; at; at = next) {
      next = LLVMGetNextInstruction(at);
      if (!releases(at)) continue;
      keep_waits(unit, at, looping);
      changed = true;
    }
  }
  return changed;
}
