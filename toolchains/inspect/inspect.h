// The jobs of the tool that the aspects and their script run.
//
// A source's result has a line for each fact, with tabs between its fields:
//   file   SOURCE LABEL GPU builds|fails
//   cause  TEXT PLACE
//   slow   TEXT PLACE KERNEL
#pragma once
#include "toolchains/adapters/words.h"

typedef struct {
  Words flags; // Without the compiler, the source and all that names an output.
  const char *compiler, *source;
  Words problems; // Options that can't be translated.
} Command;

// Takes a compile action's arguments, after `--crosstool=SETTINGS` if they are for that adapter.
Command parse_command(Words arguments);

void examine(const char *result, const char *label, Words arguments);
void summarise(Words results, const char *markdown, const char *json);
void list_commands(Words files, const char *workspace, const char *output_base, const char *execution_root);

// Dies with the reason, if there is one.
void check_written(const char *path, const char *reason);
