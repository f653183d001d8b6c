// Removes tests of floats that a lower bound decides.
//
// rsqrtf and its kin test for a denormal argument and scale around it, which costs more than the function. An argument
// such as x * x + epsilon is never that small, but LLVM tracks only the signs of floats.
#include "plugin/ir/builder.h"
#include "plugin/ir/diagnostics.h"
#include "plugin/passes.h"
#include <float.h>

enum { DEEPEST = 6 };
static const double UNBOUNDED = -1;

static double larger(double a, double b) { return a > b ? a : b; }
static double smaller(double a, double b) { return a < b ? a : b; }

static double lower_bound(Value value, unsigned depth);

static double operand_bound(Value value, unsigned operand, unsigned depth) {
  return lower_bound(LLVMGetOperand(value, operand), depth + 1);
}

// No rounding takes a sum of such terms below either. A denormal term might be flushed, so no bound is that small.
static double sum_bound(double a, double b) { return a < 0 || b < 0 ? UNBOUNDED : larger(a, b); }

static double product_bound(Value product, unsigned depth) {
  if (LLVMGetOperand(product, 0) == LLVMGetOperand(product, 1)) return 0;
  return operand_bound(product, 0, depth) < 0 || operand_bound(product, 1, depth) < 0 ? UNBOUNDED : 0;
}

static double call_bound(Value call, unsigned depth) {
  if (calls_family(call, "llvm.fma.") || calls_family(call, "llvm.fmuladd."))
    return sum_bound(product_bound(call, depth), operand_bound(call, 2, depth));
  if (calls_family(call, "llvm.fabs.") || calls_family(call, "llvm.exp.") || calls_family(call, "llvm.exp2.") ||
      calls_family(call, "llvm.amdgcn.exp2."))
    return 0;
  if (!calls_family(call, "llvm.maxnum.")) return UNBOUNDED;
  // The other operand's bound would not hold where that operand is NaN.
  return LLVMIsAConstantFP(LLVMGetOperand(call, 1)) ? operand_bound(call, 1, depth) : UNBOUNDED;
}

// The value is NaN or at least this. Negative if that is not known of zero.
static double lower_bound(Value value, unsigned depth) {
  if (LLVMIsAConstantFP(value)) {
    LLVMBool inexact;
    double constant = LLVMConstRealGetDouble(value, &inexact);
    return constant >= FLT_MIN ? constant : constant >= 0 ? 0 : UNBOUNDED;
  }
  if (!LLVMIsAInstruction(value) || depth > DEEPEST) return UNBOUNDED;
  switch (LLVMGetInstructionOpcode(value)) {
  case LLVMUIToFP: return 0;
  case LLVMFAdd: return sum_bound(operand_bound(value, 0, depth), operand_bound(value, 1, depth));
  case LLVMFMul: return product_bound(value, depth);
  case LLVMSelect: return smaller(operand_bound(value, 1, depth), operand_bound(value, 2, depth));
  case LLVMCall: return call_bound(value, depth);
  default: return UNBOUNDED;
  }
}

bool opt_float_ranges(Unit *unit, Value test) {
  if (!LLVMIsAFCmpInst(test)) return false;
  LLVMRealPredicate predicate = LLVMGetFCmpPredicate(test);
  Value value = LLVMGetOperand(test, 0), limit = LLVMGetOperand(test, 1);
  if ((predicate != LLVMRealOLT && predicate != LLVMRealUGE) || !LLVMIsAConstantFP(limit)) return false;
  if (LLVMTypeOf(value) != unit->f32 && LLVMTypeOf(value) != unit->f64) return false;
  LLVMBool inexact;
  double bound = lower_bound(value, 0);
  if (bound < 0 || !(bound >= LLVMConstRealGetDouble(limit, &inexact))) return false;
  report_remark(unit, test, "removed a test of a value that is at least %g", bound);
  replace_instruction(test, LLVMConstInt(unit->i1, predicate == LLVMRealUGE, false));
  return true;
}
