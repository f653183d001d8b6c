// Lists what both sides of a source include. The form is nvcc's, with a file on each line, which FindCUDA relies on.
#include "toolchains/nvcc/dependencies.h"
#include "toolchains/nvcc/compile.h"
#include "toolchains/nvcc/steps.h"
#include <errno.h>
#include <search.h>
#include <stdio.h>

typedef struct {
  Words names; // With make's escapes.
  void *seen;
} Files;

static int compare(const void *one, const void *other) { return strcmp(one, other); }

static void add_rule(Files *files, const char *rule) {
  for (const char *at = strchr(rule, ':'); at && *(at += 1 + strspn(at + 1, " \n"));) {
    const char *start = at;
    while (*at && !strchr(" \n", *at)) at += starts_with(at, "\\ ") ? 2 : 1;
    const char *name = format("%.*s", (int)(at - start), start);
    const char *const *found = (const char *const *)tsearch(name, &files->seen, compare);
    if (found && *found == name && !equals(name, "\\")) add(&files->names, name);
    if (!*at) break;
  }
}

static Words files_of(const Request *request, const Toolkit *toolkit, const char *source) {
  Files files = {0};
  Words offload = offload_flags();
  offload.count = 1;
  const bool is_cuda = equals(language_of(request, source), "cu");
  for (List side = is_cuda ? LIST("--cuda-host-only", "--cuda-device-only", NULL) : LIST("-E", NULL); *side; side++) {
    const char *rule = temporary_file(renamed(source, ".d"));
    Words command = compiler_for(request, toolkit, source, offload);
    ADD(&command, *side, request->dependencies, "-MT", "target", "-MF", rule, source);
    // Clang's driver gives the file to a host pass alone.
    if (equals(*side, "--cuda-device-only")) ADD(&command, "-Xclang", "-dependency-file", "-Xclang", rule);
    run_step(command);
    if (!request->manner.is_dry) add_rule(&files, read_text(rule));
  }
  return files.names;
}

static void add_lines(Words *lines, const Request *request, const char *source, Words files) {
  const char *target = request->dependency_target ? request->dependency_target : renamed(source, ".o");
  ADD(lines, in_output_folder(request, target), " :");
  for (size_t i = 0; i < files.count; i++) ADD(lines, i ? " \\\n    " : " ", files.items[i]);
  add(lines, "\n");
  for (size_t i = 1; request->adds_phony_targets && i < files.count; i++) ADD(lines, "\n", files.items[i], ":\n");
}

void list_dependencies(const Request *request, const Toolkit *toolkit) {
  Words lines = {0};
  for (List source = request->inputs.items; *source; source++)
    if (language_of(request, *source)) add_lines(&lines, request, *source, files_of(request, toolkit, *source));
  if (request->manner.is_dry) return;
  const char *path = request->dependency_file ? request->dependency_file : request->output;
  FILE *file = path ? fopen(path, "w") : stdout;
  for (size_t i = 0; file && i < lines.count; i++) fputs(lines.items[i], file);
  if (!file || fclose(file)) die("can't write %s: %s", path ? path : "the list", strerror(errno));
}
