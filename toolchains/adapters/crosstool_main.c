// See crosstool.h.
#include "toolchains/adapters/crosstool.h"
#include <stdlib.h>

int main(int count, char **arguments) {
  Words problems = {0};
  (void)count;
  const char *settings = getenv("CROSSWARP_CROSSTOOL");
  if (!settings) die("this compiler needs the environment that its Bazel toolchain gives");
  const Words command = crosstool_command(settings, words_of((List)arguments), &problems);
  if (problems.count) die("%s", problems.items[0]);
  become(command);
}
