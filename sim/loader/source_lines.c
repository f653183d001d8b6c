// Asks llvm-symbolizer for source lines, as the sanitizers do: LLVM-C has no reader of debug information.
#include "sim/loader/source_lines.h"
#include "sim/support/support.h"
#include <fcntl.h>
#include <inttypes.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

char *__cxa_demangle(const char *symbol, char *buffer, size_t *size, int *status);

char *demangle(const char *symbol) {
  char *name = strncmp(symbol, "_Z", 2) == 0 ? __cxa_demangle(symbol, NULL, NULL, NULL) : NULL;
  return name ? name : duplicate(symbol, strlen(symbol) + 1);
}

// That of the LLVM that built the simulator, or else the one on PATH.
static char *find_symbolizer(void) {
#ifdef LLVM_PROGRAMS
  if (access(LLVM_PROGRAMS "/llvm-symbolizer", X_OK) == 0) return LLVM_PROGRAMS "/llvm-symbolizer";
#endif
  return "llvm-symbolizer";
}

// Gives the code object as standard input, and returns the output or NULL.
static FILE *run_symbolizer(const CodeObject *code, U64 offset) {
  char *path = find_symbolizer(), address[32];
  snprintf(address, sizeof address, "%#" PRIx64, offset);
  int input = memfd_create("code object", MFD_CLOEXEC), output = memfd_create("source lines", MFD_CLOEXEC);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
  char *arguments[] = {path, "--obj=/proc/self/fd/0", "--inlines", address, NULL}, *environment[] = {NULL};
  pid_t child = 0;
  bool ran = write(input, code->file, code->file_size) == (ssize_t)code->file_size &&
             posix_spawnp(&child, path, &files, NULL, arguments, environment) == 0;
  if (ran) waitpid(child, NULL, 0);
  posix_spawn_file_actions_destroy(&files);
  close(input);
  if (ran && lseek(output, 0, SEEK_SET) == 0) return fdopen(output, "r");
  close(output);
  return NULL;
}

static bool read_line(FILE *in, char **line, size_t *capacity) {
  ssize_t length = getline(line, capacity, in);
  if (length > 0) (*line)[length - 1] = 0;
  return length > 1;
}

bool print_source_lines(FILE *out, const CodeObject *code, U64 address) {
  U64 offset = address - (uintptr_t)code->image;
  FILE *answer = run_symbolizer(code, offset);
  if (!answer) {
    fprintf(out, "  at %#" PRIx64 " of the code object (source lines need llvm-symbolizer on PATH)\n", offset);
    return true;
  }
  char *function = NULL, *place = NULL;
  size_t function_capacity = 0, place_capacity = 0;
  bool found = false;
  while (read_line(answer, &function, &function_capacity) && read_line(answer, &place, &place_capacity)) {
    bool known = strncmp(place, "??", 2) != 0 && !strstr(place, ":0:0");
    if (known)
      fprintf(out, "  at %s in %s\n", place, function);
    else
      fprintf(out, "  at %#" PRIx64 " in %s\n", offset, function);
    found |= known;
  }
  free(function);
  free(place);
  fclose(answer);
  return found;
}
