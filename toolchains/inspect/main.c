// The tool behind the survey and compile_commands.json.
#include "toolchains/adapters/crosstool.h"
#include "toolchains/inspect/inspect.h"

void check_written(const char *path, const char *reason) {
  if (reason) die("can't write %s: %s", path, reason);
}

Command parse_command(Words arguments) {
  Command command = {0};
  const char *settings = after(arguments.items[0], "--crosstool=");
  if (settings) arguments = crosstool_command(settings, words_of(arguments.items + 1), &command.problems);
  command.compiler = arguments.items[0];
  for (List at = arguments.items + 1; *at; at++) {
    if (equals(*at, "-c") && at[1])
      command.source = *++at;
    else if (IS_ONE_OF(*at, "-o", "-MF") && at[1])
      at++;
    else if (starts_with(*at, "--crosswarp-problem="))
      add(&command.problems, strchr(*at, '=') + 1);
    else if (!IS_ONE_OF(*at, "-MD", "--coverage"))
      add(&command.flags, *at);
  }
  if (!command.source) die("a command of %s has no source", command.compiler);
  return command;
}

int main(int count, char **words) {
  if (count > 4 && equals(words[1], "examine"))
    examine(words[2], words[3], words_of((List)words + 4));
  else if (count == 5 && equals(words[1], "summarise"))
    summarise(read_lines(words[2]), words[3], words[4]);
  else if (count == 6 && equals(words[1], "list-commands"))
    list_commands(read_lines(words[2]), words[3], words[4], words[5]);
  else
    die("this is for `bazel run @crosswarp//:survey` and `:compile_commands`");
}
