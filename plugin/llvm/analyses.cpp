// Puts questions to LLVM's analyses. No decisions are taken here.
#include "plugin/llvm/analyses.h"
#include "plugin/llvm/pass_host.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

using namespace llvm;

namespace {

template <class Analysis> typename Analysis::Result &result(PassHost *host, Function *function) {
  return host->function_analyses().getResult<Analysis>(*function);
}

#if LLVM_VERSION_MAJOR >= 23
bool is_divergent(UniformityInfo &uniformity, const Value &value) { return uniformity.isDivergentAtDef(&value); }
bool is_divergent(UniformityInfo &uniformity, const Use &use) { return uniformity.isDivergentAtUse(use); }
#else
bool is_divergent(UniformityInfo &uniformity, const Value &value) { return uniformity.isDivergent(&value); }
bool is_divergent(UniformityInfo &uniformity, const Use &use) { return uniformity.isDivergentUse(use); }
#endif

bool is_plain(const Instruction &instruction) {
  if (const auto *call = dyn_cast<CallBase>(&instruction)) return isa<IntrinsicInst>(call) && !call->isConvergent();
  return !instruction.isVolatile() && !instruction.isAtomic();
}

LoopFacts facts_of(PassHost *host, Loop *loop) {
  Function *function = loop->getHeader()->getParent();
  ScalarEvolution &evolution = result<ScalarEvolutionAnalysis>(host, function);
  LoopFacts facts = {};
  facts.header = wrap(loop->getHeader());
  facts.plain = loop->isSafeToClone();
  for (const BasicBlock *block : loop->blocks())
    for (const Instruction &instruction : *block) {
      facts.size++;
      facts.plain &= is_plain(instruction);
    }
  facts.has_unroll_hint = hasUnrollTransformation(loop) != TM_Unspecified || function->hasOptSize();
  facts.most_trips = evolution.getSmallConstantMaxTripCount(loop);
  facts.has_fixed_trips = evolution.getSmallConstantTripCount(loop) != 0;
  const BasicBlock *exit = loop->getExitingBlock();
  facts.counted = exit && exit == loop->getLoopLatch() && evolution.hasLoopInvariantBackedgeTakenCount(loop);
  facts.uniform = exit && !llvm_is_divergent(host, wrap(exit->getTerminator()));
  return facts;
}
} // namespace

unsigned llvm_unsigned_bits(PassHost *host, LLVMValueRef value) {
  return computeKnownBits(unwrap(value), host->module.getDataLayout()).countMaxActiveBits();
}

unsigned llvm_signed_bits(PassHost *host, LLVMValueRef value) {
  return ComputeMaxSignificantBits(unwrap(value), host->module.getDataLayout());
}

bool llvm_is_non_zero(PassHost *host, LLVMValueRef value) {
  return isKnownNonZero(unwrap(value), SimplifyQuery(host->module.getDataLayout()));
}

bool llvm_is_power_of_two(PassHost *host, LLVMValueRef value) {
  return isKnownToBeAPowerOfTwo(unwrap(value), host->module.getDataLayout(), true);
}

bool llvm_is_divergent(PassHost *host, LLVMValueRef value) {
  if (auto *argument = dyn_cast<Argument>(unwrap(value)))
    return is_divergent(result<UniformityInfoAnalysis>(host, argument->getParent()), *argument);
  auto *instruction = dyn_cast<Instruction>(unwrap(value));
  if (!instruction) return false;
  UniformityInfo &uniformity = result<UniformityInfoAnalysis>(host, instruction->getFunction());
  return instruction->isTerminator() ? uniformity.hasDivergentTerminator(*instruction->getParent())
                                     : is_divergent(uniformity, *instruction);
}

bool llvm_is_divergent_operand(PassHost *host, LLVMValueRef instruction, unsigned operand) {
  auto *user = unwrap<Instruction>(instruction);
  return is_divergent(result<UniformityInfoAnalysis>(host, user->getFunction()), user->getOperandUse(operand));
}

uint64_t llvm_unsigned_maximum(PassHost *host, LLVMValueRef instruction) {
  ScalarEvolution &evolution = result<ScalarEvolutionAnalysis>(host, unwrap<Instruction>(instruction)->getFunction());
  return evolution.getUnsignedRangeMax(evolution.getSCEV(unwrap(instruction))).getLimitedValue();
}

bool llvm_is_induction(PassHost *host, LLVMValueRef instruction) {
  auto *value = unwrap<Instruction>(instruction);
  const Loop *loop = result<LoopAnalysis>(host, value->getFunction()).getLoopFor(value->getParent());
  if (!loop) return false;
  const auto *steps =
      dyn_cast<SCEVAddRecExpr>(result<ScalarEvolutionAnalysis>(host, value->getFunction()).getSCEV(value));
  return steps && steps->isAffine() && steps->getLoop() == loop;
}

bool llvm_is_made_outside_loop(PassHost *host, LLVMValueRef value, LLVMValueRef user) {
  auto *instruction = unwrap<Instruction>(user);
  const Loop *loop = result<LoopAnalysis>(host, instruction->getFunction()).getLoopFor(instruction->getParent());
  return loop && loop->isLoopInvariant(unwrap(value));
}

LLVMBasicBlockRef llvm_immediate_dominator(PassHost *host, LLVMBasicBlockRef block) {
  return wrap(result<DominatorTreeAnalysis>(host, unwrap(block)->getParent())[unwrap(block)]->getIDom()->getBlock());
}

size_t llvm_innermost_loops(PassHost *host, LLVMValueRef function, LoopFacts *facts) {
  size_t count = 0;
  for (Loop *loop : result<LoopAnalysis>(host, unwrap<Function>(function)).getLoopsInPreorder())
    if (loop->isInnermost()) facts[count++] = facts_of(host, loop);
  return count;
}

bool llvm_unroll(PassHost *host, LLVMBasicBlockRef header, unsigned copies, bool remainder) {
  Function *function = unwrap(header)->getParent();
  LoopInfo &loops = result<LoopAnalysis>(host, function);
  DominatorTree &dominators = result<DominatorTreeAnalysis>(host, function);
  ScalarEvolution &evolution = result<ScalarEvolutionAnalysis>(host, function);
  AssumptionCache &assumptions = result<AssumptionAnalysis>(host, function);
  Loop *loop = loops.getLoopFor(unwrap(header));
  if (!loop || loop->getHeader() != unwrap(header)) return false;
  simplifyLoop(loop->getOutermostLoop(), &dominators, &loops, &evolution, &assumptions, nullptr, false);
  formLCSSARecursively(*loop->getOutermostLoop(), dominators, &loops, &evolution);

  UnrollLoopOptions options = {};
  options.Count = copies;
  options.Runtime = remainder;
  options.SCEVExpansionBudget = 4; // LLVM's own limit, which rules out a division.
  OptimizationRemarkEmitter remarks(function);
  const LoopUnrollResult outcome = UnrollLoop(loop, options, &loops, &evolution, &dominators, &assumptions,
                                              &result<TargetIRAnalysis>(host, function), &remarks, true);
  if (outcome == LoopUnrollResult::PartiallyUnrolled) loop->setLoopAlreadyUnrolled();
  return outcome != LoopUnrollResult::Unmodified;
}
