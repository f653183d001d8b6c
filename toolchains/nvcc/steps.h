// Runs the commands of a build in turn, with no shell, and keeps their temporary files.
#pragma once
#include "toolchains/adapters/words.h"

typedef struct {
  bool is_dry, is_verbose, keeps;
  const char *keep_folder;
} Manner;

void begin_steps(Manner chosen);
// Shows a line in the form of nvcc's, if the manner asks for that.
void show(const char *line);
// As a shell would read them.
const char *quoted(Words words);
// Ends this program, with the command's status, if that fails.
void run_step(Words command);
// Gives the first line that a program prints for one flag, even in a dry run. It is empty if the program fails.
const char *ask(const char *program, const char *flag);
const char *temporary_file(const char *name);
