// Unrolls two kinds of small loop that LLVM leaves rolled for AMD, and that CUDA code expects to be unrolled.
//
// A loop that starts at threadIdx.x and strides to a constant has a few trips at most, but no constant count. A loop
// with a count known only at run time spends as much on its branch as on its body, and has one load in flight.
#include "plugin/diagnostics.h"
#include "plugin/llvm_analyses.h"
#include "plugin/options.h"
#include "plugin/passes.h"

// Sizes are in IR instructions.
enum { MOST_TRIPS = 8, LARGEST_UNROLLED_SIZE = 256, COPIES = 4, LARGEST_COPIED_SIZE = 32 };

static const char *obstacle_to_copies(const LoopFacts *loop) {
  if (loop->size > LARGEST_COPIED_SIZE) return "its body is large";
  if (!loop->counted) return "its trips cannot be counted before it starts";
  return loop->uniform ? NULL : "its trips differ between threads";
}

static bool unroll(Unit *unit, const LoopFacts *loop) {
  if (loop->steered || !loop->plain) return false;
  Value where = LLVMGetBasicBlockTerminator(loop->header);
  if (loop->most_trips && loop->most_trips <= MOST_TRIPS) {
    if (loop->most_trips * loop->size > LARGEST_UNROLLED_SIZE) return false;
    report_remark(unit, where, "unrolling a loop of at most %u trips", loop->most_trips);
    llvm_unroll(unit, loop->header, loop->most_trips, false);
    return true;
  }
  const char *obstacle = obstacle_to_copies(loop);
  if (obstacle) {
    report_missed(unit, where, "loop not unrolled: %s", obstacle);
    return false;
  }
  bool unrolled = llvm_unroll(unit, loop->header, COPIES, true);
  where = LLVMGetBasicBlockTerminator(loop->header);
  if (unrolled)
    report_remark(unit, where, "unrolled a loop %d times", COPIES);
  else
    report_missed(unit, where, "loop not unrolled: counting its trips would cost too much");
  return true; // The attempt alone may have reshaped the loop.
}

bool opt_loops(Unit *unit) {
  bool changed = false;
  ValueList functions = defined_functions(unit);
  for (size_t i = 0; unit->optimising && i < functions.count; i++) {
    if (!option_is_on(unit, functions.items[i], OPTION_UNROLL_LOOPS)) continue;
    size_t count;
    llvm_forget_analyses(unit, functions.items[i]);
    const LoopFacts *loops = llvm_innermost_loops(unit, functions.items[i], &count);
    for (size_t j = 0; j < count; j++) changed |= unroll(unit, &loops[j]);
    llvm_forget_analyses(unit, functions.items[i]);
  }
  return changed;
}
