// Unrolls two kinds of small loop that LLVM leaves rolled for AMD, and that CUDA code expects to be unrolled.
//
// A loop that starts at threadIdx.x and strides to a constant has a few trips at most, but no constant count. A loop
// with a count known only at run time spends as much on its branch as on its body, and has one load in flight.
#include "plugin/ir/diagnostics.h"
#include "plugin/llvm/analyses.h"
#include "plugin/passes.h"

// Sizes are in IR instructions.
enum { MOST_TRIPS = 8, LARGEST_UNROLLED_SIZE = 256, COPIES = 4, LARGEST_COPIED_SIZE = 32 };

static const char *obstacle_to_copies(const LoopFacts *loop) {
  if (loop->size > LARGEST_COPIED_SIZE) return "its body is large";
  if (!loop->counted) return "its trips cannot be counted before it starts";
  return loop->uniform ? NULL : "its trips differ between threads";
}

static bool unroll(Unit *unit, const LoopFacts *loop) {
  if (loop->has_unroll_hint || !loop->plain) return false;
  Value where = LLVMGetBasicBlockTerminator(loop->header);
  if (loop->most_trips && loop->most_trips <= MOST_TRIPS) {
    if (loop->most_trips * loop->size > LARGEST_UNROLLED_SIZE) return false;
    report_remark(unit, where, "unrolling a loop of at most %u trips", loop->most_trips);
    llvm_unroll(unit->host, loop->header, loop->most_trips, false);
    return true;
  }
  if (loop->has_fixed_trips) return false; // LLVM unrolls it further than we would.
  const char *obstacle = obstacle_to_copies(loop);
  if (obstacle) {
    report_missed(unit, where, "loop not unrolled: %s", obstacle);
    return false;
  }
  bool unrolled = llvm_unroll(unit->host, loop->header, COPIES, true);
  where = LLVMGetBasicBlockTerminator(loop->header);
  if (unrolled)
    report_remark(unit, where, "unrolled a loop %d times", COPIES);
  else
    report_missed(unit, where, "loop not unrolled: counting its trips would cost too much");
  return true; // The attempt alone may have reshaped the loop.
}

bool opt_loops(Unit *unit, Value function) {
  LoopFacts *loops = unit_alloc(unit, LLVMCountBasicBlocks(function), sizeof *loops);
  const size_t count = llvm_innermost_loops(unit->host, function, loops);
  bool changed = false;
  for (size_t i = 0; i < count; i++) changed |= unroll(unit, &loops[i]);
  return changed;
}
