// Tells what the inputs of a link are, by their bytes.
#pragma once
#include "loadable/compiler/job.h"

enum { MOST_INPUTS = 4096 };

typedef struct {
  enum { INPUT_TEXT, INPUT_OBJECT, INPUT_ARCHIVE, INPUT_MACHINE_CODE } kind;
  const char *name, *bytes;
  size_t size;
} Input;

typedef struct {
  Input items[MOST_INPUTS];
  size_t count;
} Inputs;

// Opens those that hold others: the result of an earlier link, and a program.
void read_inputs(Job *job, Inputs *inputs);
