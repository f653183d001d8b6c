// Tells the optimiser what __launch_bounds__ says of threadIdx.
//
// LLVM learns that only in the back end, too late to fold the tests of a loop that strides over a tile.
#include "plugin/ir/diagnostics.h"
#include "plugin/ir/kernels.h"
#include "plugin/passes.h"

bool opt_thread_ranges(Unit *unit, Value call) {
  if (!calls_family(call, "llvm.amdgcn.workitem.id.")) return false;
  unsigned threads = most_threads(unit, function_of(call));
  if (threads >= MOST_THREADS) return false;
  const uint64_t low = 0, high = threads;
  unsigned kind = attribute_kind("range");
  LLVMAddCallSiteAttribute(call, LLVMAttributeReturnIndex,
                           LLVMCreateConstantRangeAttribute(unit->context, kind, 32, &low, &high));
  report_remark(unit, call, "threadIdx is below %u, by the launch bounds", threads);
  return true;
}
