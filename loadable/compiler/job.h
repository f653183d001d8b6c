// One request on its way to an answer. Like the adapter, the compiler frees nothing, and dies at its first problem.
#pragma once
#include "loadable/message.h"
#include "toolchains/adapters/words.h"

typedef struct {
  const char *prefix;
  Message request, answer;
  Outcome failure; // What it means if the compiler dies now.
  Words lookups;   // The paths on whose files the answer depends.
} Job;

void compile_source(Job *job);
void link_inputs(Job *job);

// A temporary file with these bytes. Its name ends in `suffix`.
const char *write_file(const char *suffix, const void *bytes, size_t size);
Message read_file(const char *path);
