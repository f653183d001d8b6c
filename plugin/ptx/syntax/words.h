// Finds a word in a list such as "rn|rz|rm".
#pragma once
#include "plugin/ptx/syntax/parser.h"

// The place of a word among "a|b|c", or -1.
int find_word(const char *words, size_t length, const char *word);
bool has_modifier(const Instruction *instruction, const char *modifier);
// The place among "a|b|c" of the one that the instruction has, or -1.
int which_modifier(const Instruction *instruction, const char *words);
