// Writes compile_commands.json, with paths that stay good when Bazel lays out its execution root for another build.
#include "toolchains/inspect/inspect.h"
#include "toolchains/inspect/json.h"

typedef struct {
  const char *output_base, *execution_root;
} Roots;

static const char *lasting(const char *word, Roots roots) {
  for (List option = LIST("", "-I", "-iquote", "-isystem", "-include", "--sysroot=", "--gcc-install-dir=", NULL);
       *option; option++) {
    const char *path = after(word, *option);
    if (path && starts_with(path, "external/")) return format("%s%s/%s", *option, roots.output_base, path);
    if (path && starts_with(path, "bazel-out/")) return format("%s%s/%s", *option, roots.execution_root, path);
  }
  return word;
}

// Editors load no plugin, and without it only the host's pass can read inline PTX. They fail on gcc's own flags.
static void write_command(Command command, const char *workspace, Roots roots) {
  json_begin_object();
  json_text("directory", workspace);
  json_text("file", lasting(command.source, roots));
  json_begin_array("arguments");
  json_text(NULL, lasting(command.compiler, roots));
  if (is_in("-xhip", command.flags.items)) json_text(NULL, "--cuda-host-only");
  for (List flag = command.flags.items; flag && *flag; flag++)
    if (!STARTS_WITH_ONE_OF(*flag, "-fplugin=", "-fpass-plugin=", "-fno-canonical-system-headers"))
      json_text(NULL, lasting(*flag, roots));
  json_text(NULL, "-c");
  json_text(NULL, lasting(command.source, roots));
  json_end_array("arguments");
  json_end_object();
}

void list_commands(Words files, const char *workspace, const char *output_base, const char *execution_root) {
  const char *path = format("%s/compile_commands.json", workspace);
  check_written(path, json_open(path));
  json_begin_array(NULL);
  for (size_t i = 0; i < files.count; i++)
    write_command(parse_command(read_lines(files.items[i])), workspace, (Roots){output_base, execution_root});
  json_end_array(NULL);
  check_written(path, json_close());
}
