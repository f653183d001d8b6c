// Compiles one source for the first of its GPUs, keeps no object, and notes why it fails and what is slow.
#include "toolchains/inspect/inspect.h"
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <strings.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
  const char *source;
  Words lines;           // Of the result.
  Words missing_headers; // Without their folders.
} Findings;

// Adds the lines that clang prints, and tells whether it succeeded.
static bool run_clang(Words base, List more, Words *output) {
  Words command = {0};
  add_words(&command, base);
  add_list(&command, more);
  const int log = memfd_create("diagnostics", 0);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, log, STDERR_FILENO);
  pid_t child = 0;
  int status = posix_spawn(&child, command.items[0], &files, NULL, (char *const *)command.items, environ);
  if (status) die("can't run %s: %s", command.items[0], strerror(status));
  posix_spawn_file_actions_destroy(&files);
  if (waitpid(child, &status, 0) < 0) die("lost %s: %s", command.items[0], strerror(errno));
  add_words(output, read_lines(format("/proc/self/fd/%d", log)));
  close(log);
  return status == 0;
}

static char *before(const char *text, const char *mark) {
  const char *end = strstr(text, mark);
  return format("%.*s", end ? (int)(end - text) : (int)strlen(text), text);
}

// Tabs part the fields.
static const char *field(const char *text) {
  char *copy = format("%s", text);
  for (char *tab = copy; (tab = strchr(tab, '\t'));) *tab = ' ';
  return copy;
}

static void note(Findings *findings, const char *kind, const char *text, const char *place, const char *kernel) {
  add(&findings->lines, format("%s\t%s\t%s\t%s", kind, field(text), field(place), field(kernel)));
}

// "FILE:LINE" of a diagnostic's "FILE:LINE:COLUMN", or the source if it has no such place.
static const char *place_of(const Findings *findings, const char *line, const char *mark) {
  char *place = before(line, mark), *column = strrchr(place, ':');
  if (!column || column == strchr(place, ':') || *place == '<') return findings->source;
  *column = 0;
  return starts_with(place, "./") ? place + 2 : place;
}

// A name such as cudnnHandle_t or NPP_SUCCESS would have come from the missing header that starts as it does.
static bool follows_from_missing_header(const Findings *findings, const char *message) {
  const char *name = strchr(message, '\'');
  if (!name || !STARTS_WITH_ONE_OF(message, "unknown type name", "use of undeclared identifier", "no template named"))
    return false;
  for (size_t i = 0; i < findings->missing_headers.count; i++) {
    const char *header = findings->missing_headers.items[i];
    const size_t length = strcspn(header, "._-");
    if (length >= 3 && !starts_with(header, "cuda") && strncasecmp(name + 1, header, length) == 0) return true;
  }
  return false;
}

static void note_error(Findings *findings, const char *message, const char *place) {
  const char *header = *message == '\'' && strstr(message, "' file not found") ? before(message + 1, "'") : NULL;
  if (starts_with(message, "crosswarp: ")) message = after(message, "crosswarp: ");
  if (header) add(&findings->missing_headers, strrchr(header, '/') ? strrchr(header, '/') + 1 : header);
  if (header)
    note(findings, "cause", format("missing header %s", header), place, "");
  else if (!follows_from_missing_header(findings, message))
    note(findings, "cause", before(message, "; did you mean"), place, "");
}

static void read_errors(Findings *findings, Words output) {
  const size_t earlier = findings->lines.count;
  for (size_t i = 0; i < output.count; i++) {
    const char *line = output.items[i], *mark = strstr(line, ": fatal error: ") ? ": fatal error: " : ": error: ";
    const char *error = starts_with(line, "error: ") ? after(line, "error: ") : strstr(line, mark);
    if (!error) continue;
    // After the true errors clang only says that a tool failed, or it crashes on the code that they left.
    if (findings->lines.count > earlier && strstr(line, "command failed")) continue;
    note_error(findings, starts_with(error, mark) ? after(error, mark) : error, place_of(findings, line, mark));
  }
}

static void read_slow_paths(Findings *findings, Words output) {
  static const char MARK[] = ": remark: slow path in '";
  for (size_t i = 0; i < output.count; i++) {
    const char *remark = strstr(output.items[i], MARK), *cause = remark ? strstr(remark, "': ") : NULL;
    if (!cause) continue;
    note(findings, "slow", before(cause + 3, " [-R"), place_of(findings, output.items[i], MARK),
         before(after(remark, MARK), "': "));
  }
}

void examine(const char *result, const char *label, Words arguments) {
  const Command command = parse_command(arguments);
  Findings findings = {.source = command.source};
  Words base = words_of(LIST(command.compiler, NULL)), output = {0}, remarks = {0};
  const char *gpu = NULL;
  for (size_t i = 0; i < command.problems.count; i++)
    note(&findings, "cause", before(command.problems.items[i], "; docs/"), command.source, "");
  for (size_t i = 0; i < command.flags.count; i++) {
    const char *flag = command.flags.items[i], *lacked = after(flag, "-D__CROSSWARP_LACKS_");
    if (lacked)
      note(&findings, "cause", format("depends on @cuda//:%s, which is for NVIDIA only", lacked), command.source, "");
    if (starts_with(flag, "--offload-arch=") && gpu) continue;
    if (starts_with(flag, "--offload-arch=")) gpu = strchr(flag, '=') + 1;
    add(&base, flag);
  }
  if (!gpu) die("%s", command.problems.count ? command.problems.items[0] : "a survey needs a build for AMD");
  ADD(&base, "-Xclang", "-add-plugin", "-Xclang", "crosswarp-keep-going", "-ferror-limit=0", "-Wno-fatal-errors",
      "-fno-caret-diagnostics", "-fno-color-diagnostics", "-fno-crash-diagnostics", "-fmessage-length=0",
      "-Rpass-analysis=crosswarp", "-o", "/dev/null", command.source);

  bool builds = !findings.lines.count;
  builds &= run_clang(base, LIST("--cuda-device-only", "--no-gpu-bundle-output", "-c", NULL), &output);
  // The passes that find slow paths see relocatable code only at its link.
  if (builds && is_in("-fgpu-rdc", base.items))
    run_clang(base, LIST("--cuda-device-only", "--no-gpu-bundle-output", "-fno-gpu-rdc", "-emit-llvm", "-c", NULL),
              &remarks);
  builds &= run_clang(base, LIST("--cuda-host-only", "-fsyntax-only", NULL), &output);
  read_errors(&findings, output);
  if (!builds && !findings.lines.count) note(&findings, "cause", "clang fails with no error", command.source, "");
  read_slow_paths(&findings, remarks.count ? remarks : output);

  FILE *file = fopen(result, "w");
  if (!file) check_written(result, strerror(errno));
  fprintf(file, "file\t%s\t%s\t%s\t%s\n", field(command.source), label, gpu, builds ? "builds" : "fails");
  for (size_t i = 0; i < findings.lines.count; i++) fprintf(file, "%s\n", findings.lines.items[i]);
  if (fclose(file)) check_written(result, strerror(errno));
}
