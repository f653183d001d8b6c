// How an instruction finds its row.
#pragma once
#include "plugin/ptx/operation/forms.h"

// One group of a row's syntax: "rn|rz", without its brackets.
typedef struct {
  const char *words;
  size_t length;
  bool optional;
} Group;

// Reads the group at *syntax and moves past it. Returns false at the end.
bool next_group(const char **syntax, Group *group);

// Whether the row takes the instruction's opcode and modifiers. If so, fills `match`, all but its operands.
bool match_modifiers(const Form *form, const Instruction *instruction, Match *match);
// Finds the row, and pairs operands with slots. Returns NULL, or why there is none.
const char *match_instruction(Arena *arena, const Instruction *instruction, Match *match);
// Why no row takes these modifiers; NULL if one does.
const char *explain_modifiers(Arena *arena, const Instruction *instruction);
