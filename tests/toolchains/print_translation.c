// Prints clang's flags for the options of nvcc's that it is given.
#include "toolchains/adapters/translate.h"

int main(int argc, char **argv) {
  const Translation done = translate(words_of((List)argv + (argc > 0)), AMD);
  Words flags = {0};
  if (done.problems.count) die("%s", done.problems.items[0]);
  add_host_flags(&flags, done.host);
  add_words(&flags, done.flags);
  for (size_t i = 0; i < flags.count; i++) puts(flags.items[i]);
  return 0;
}
