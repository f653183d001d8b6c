// The function that is being lowered, and its control flow.
#pragma once
#include "plugin/ptx/operation/scopes.h"

typedef struct {
  Unit *unit;
  Arena *arena;
  Value function;
  Source *source; // A function may have several, one after the other.
  Scopes scopes;
  Value carry; // a variable, made on demand
} Frame;

// Ends the block at the insertion point, and returns it without a terminator. New code then goes into a new block.
Block cut_block(Frame *frame);
Block label_block(Frame *frame, const Statement *label);
// Ends `block` with a jump to `target`.
void join_blocks(Frame *frame, Block block, Block target);

// The code that is built between these two runs only if `condition` holds.
typedef struct {
  Value condition;
  Block before, body;
} Guard;
Guard begin_guard(Frame *frame, Value condition);
void end_guard(Frame *frame, Guard guard);
