// LLVM's analyses of values and loops.
//
// Answers are cached from the first question about a function. The driver drops them before it hands a function to a
// pass. So a pass asks before it changes code, or else calls llvm_forget_analyses in between.
#pragma once
#include "plugin/llvm/pass_manager.h"
#include <llvm-c/Core.h>
#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

// The bits that an integer needs at most, read as unsigned or as signed. These four cache nothing.
unsigned llvm_unsigned_bits(PassHost *host, LLVMValueRef value);
unsigned llvm_signed_bits(PassHost *host, LLVMValueRef value);
bool llvm_is_non_zero(PassHost *host, LLVMValueRef value);
bool llvm_is_power_of_two(PassHost *host, LLVMValueRef value);

// Whether the lanes of a wave may hold different values, or for a terminator go different ways.
bool llvm_is_divergent(PassHost *host, LLVMValueRef value);
// The same at a use, which lanes may also reach from different trips of a loop.
bool llvm_is_divergent_operand(PassHost *host, LLVMValueRef instruction, unsigned operand);
// The largest that an integer instruction can be, read as unsigned.
uint64_t llvm_unsigned_maximum(PassHost *host, LLVMValueRef instruction);
// Whether an instruction is in a loop, and grows by the same amount in each trip.
bool llvm_is_induction(PassHost *host, LLVMValueRef instruction);

// Whether `user` is in a loop that does not hold `value`.
bool llvm_is_made_outside_loop(PassHost *host, LLVMValueRef value, LLVMValueRef user);
// The block must be reachable, and not the first.
LLVMBasicBlockRef llvm_immediate_dominator(PassHost *host, LLVMBasicBlockRef block);

typedef struct {
  LLVMBasicBlockRef header;
  unsigned size;        // In instructions.
  unsigned most_trips;  // 0 if there is no known limit.
  bool has_fixed_trips; // Their number is a constant.
  bool counted;         // It has one exit, at its end, and its trips can be counted before it starts.
  bool uniform;         // All lanes leave together.
  bool plain;           // It holds no call, and nothing that involves other threads.
  bool has_unroll_hint; // From a pragma or a flag.
} LoopFacts;

// `facts` has room for as many loops as the function has blocks. Returns their number.
size_t llvm_innermost_loops(PassHost *host, LLVMValueRef function, LoopFacts *facts);
// Repeats the loop's body. With `remainder`, the copies test for no exit and a second loop runs the last trips.
// Keeps the facts of the function's other loops true. False if the loop stays as it was.
bool llvm_unroll(PassHost *host, LLVMBasicBlockRef header, unsigned copies, bool remainder);

LLVM_C_EXTERN_C_END
