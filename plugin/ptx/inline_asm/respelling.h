// How an asm statement is spelled on its way through clang, from frontend/asm_watcher.h to asm_statement.c.
#pragma once

// Stands for a % that belongs to PTX. It is one character too, so that places in the text stay true.
static const char PTX_PERCENT = '`';

// Each of NVIDIA's constraints travels as "r" and a tag, and so keeps its PTX type. Clang takes E and F on any target.
typedef struct {
  char letter;
  const char *respelled;
  const char *type; // "text" is pasted into the statement
} PtxConstraint;

static const PtxConstraint PTX_CONSTRAINTS[] = {
    {'r', "r", "b32"},   {'h', "rE", "b16"},   {'l', "rF", "b64"}, {'f', "rEE", "f32"},
    {'d', "rEF", "f64"}, {'q', "rFE", "b128"}, {'c', "rFF", "b8"}, {'C', "rEEE", "text"},
};
