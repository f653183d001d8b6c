// Changes the CFG, and repairs SSA form.
#include "plugin/llvm/code_motion.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;

void llvm_move_before(LLVMValueRef instruction, LLVMValueRef place) {
  unwrap<Instruction>(instruction)->moveBefore(unwrap<Instruction>(place)->getIterator());
}

void llvm_move_after(LLVMValueRef instruction, LLVMValueRef place) {
  unwrap<Instruction>(instruction)->moveAfter(unwrap<Instruction>(place));
}

bool llvm_is_speculatable(LLVMValueRef instruction) {
  const auto *at = unwrap<Instruction>(instruction);
  return !at->mayReadOrWriteMemory() && isSafeToSpeculativelyExecute(at);
}

void llvm_speculate_before(LLVMValueRef instruction, LLVMValueRef place) {
  llvm_move_before(instruction, place);
  unwrap<Instruction>(instruction)->dropUBImplyingAttrsAndMetadata();
}

namespace {
using Blocks = SmallPtrSet<BasicBlock *, 32>;

// Code after the two versions takes the value of whichever ran.
void merge_versions(Instruction &original, Instruction *copy, const Blocks &versions) {
  SmallVector<Use *> outside;
  for (Use &use : original.uses()) {
    auto *phi = dyn_cast<PHINode>(use.getUser());
    if (!versions.contains(phi ? phi->getIncomingBlock(use) : cast<Instruction>(use.getUser())->getParent()))
      outside.push_back(&use);
  }
  if (outside.empty()) return;
  SSAUpdater updater;
  updater.Initialize(original.getType(), "");
  updater.AddAvailableValue(original.getParent(), &original);
  updater.AddAvailableValue(copy->getParent(), copy);
  for (Use *use : outside) updater.RewriteUse(*use);
}

// A value that passed one of the jumps into `junction` is not there for, and not used by, those who take another.
void carry_through(Instruction &value, BasicBlock *junction, const DominatorTree &before, const DominatorTree &after) {
  SmallVector<Use *> cut_off;
  for (Use &use : value.uses())
    if (!after.dominates(&value, use)) cut_off.push_back(&use);
  if (cut_off.empty()) return;
  SSAUpdater updater;
  updater.Initialize(value.getType(), "");
  updater.AddAvailableValue(value.getParent(), &value);
  for (BasicBlock *source : predecessors(junction))
    if (!before.dominates(value.getParent(), source))
      updater.AddAvailableValue(source, PoisonValue::get(value.getType()));
  for (Use *use : cut_off) updater.RewriteUse(*use);
}
} // namespace

LLVMBasicBlockRef llvm_route_through_junction(const LLVMValueRef *jumps, size_t count) {
  BasicBlock *first_target = unwrap<Instruction>(jumps[0])->getSuccessor(0);
  Function &function = *first_target->getParent();
  const DominatorTree before(function);
  SmallVector<Instruction *> values;
  for (BasicBlock &block : function)
    for (Instruction &instruction : block) values.push_back(&instruction);

  BasicBlock *junction = BasicBlock::Create(function.getContext(), "", &function, first_target);
  IRBuilder<> builder(junction);
  PHINode *way = builder.CreatePHI(builder.getInt32Ty(), count);
  SwitchInst *onward = builder.CreateSwitch(way, first_target);
  for (size_t i = 0; i < count; i++) {
    auto *jump = unwrap<Instruction>(jumps[i]);
    way->addIncoming(builder.getInt32(i), jump->getParent());
    if (i > 0) onward->addCase(builder.getInt32(i), jump->getSuccessor(0));
    jump->setSuccessor(0, junction);
  }
  const DominatorTree after(function);
  for (Instruction *value : values) carry_through(*value, junction, before, after);
  return wrap(junction);
}

void llvm_copy_blocks(LLVMBasicBlockRef *blocks, size_t count) {
  ValueToValueMapTy copy_of;
  SmallVector<BasicBlock *> copies;
  for (size_t i = 0; i < count; i++) {
    BasicBlock *original = unwrap(blocks[i]);
    copies.push_back(CloneBasicBlock(original, copy_of, "", original->getParent()));
    copy_of[original] = copies[i];
    blocks[i] = wrap(copies[i]);
  }
  remapInstructionsInBlocks(copies, copy_of);
}

void llvm_copy_second_successor(LLVMValueRef branch, const LLVMValueRef *blocks, size_t count) {
  ValueToValueMapTy copy_of;
  SmallVector<BasicBlock *> originals;
  SmallVector<BasicBlock *> copies;
  Blocks versions;
  for (size_t i = 0; i < count; i++) {
    originals.push_back(unwrap<BasicBlock>(blocks[i]));
    copies.push_back(CloneBasicBlock(originals[i], copy_of, "", originals[i]->getParent()));
    copy_of[originals[i]] = copies[i];
    versions.insert({originals[i], copies[i]});
  }
  remapInstructionsInBlocks(copies, copy_of);
  unwrap<Instruction>(branch)->setSuccessor(1, copies.front());
  for (size_t i = 0; i < copies.size(); i++)
    for (BasicBlock *next : successors(copies[i])) {
      if (versions.contains(next)) continue;
      for (PHINode &phi : next->phis()) {
        Value *value = phi.getIncomingValueForBlock(originals[i]);
        Value *copy = copy_of.lookup(value);
        phi.addIncoming(copy ? copy : value, copies[i]);
      }
    }
  for (BasicBlock *block : originals)
    for (Instruction &instruction : *block)
      if (Value *copy = copy_of.lookup(&instruction)) merge_versions(instruction, cast<Instruction>(copy), versions);
}

LLVMBasicBlockRef llvm_split_edge(LLVMBasicBlockRef from, LLVMBasicBlockRef to) {
  return wrap(SplitBlockPredecessors(unwrap(to), {unwrap(from)}, "", static_cast<DominatorTree *>(nullptr)));
}

LLVMBasicBlockRef llvm_split_block(LLVMValueRef instruction) {
  auto *first = unwrap<Instruction>(instruction);
  return wrap(first->getParent()->splitBasicBlock(first));
}
