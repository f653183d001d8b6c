// The request and the answer travel in files with no name. Nothing depends on the exit status, which a program's own
// handling of SIGCHLD may take away.
#include "loadable/client/compiler.h"
#include "headers/crosswarp/runtime/layouts/jit_layout.h"
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static char prefix[PATH_MAX];

static bool cut_to_prefix(void) {
  static const char FOLDER[] = __CROSSWARP_JIT_FOLDER;
  const size_t length = strlen(prefix), tail = strlen(FOLDER) - 1;
  if (length < tail || strncmp(prefix + length - tail, FOLDER, tail) != 0) return false;
  prefix[length - tail] = 0;
  return true;
}

// Now, since the library's path may be relative. It is in the tree, or is a link to there from a toolkit folder.
__attribute__((constructor)) static void find_prefix(void) {
  Dl_info self;
  char folder[PATH_MAX];
  if (!dladdr(prefix, &self) || !strchr(self.dli_fname, '/')) return;
  snprintf(folder, sizeof folder, "%.*s", (int)(strrchr(self.dli_fname, '/') - self.dli_fname), self.dli_fname);
  if ((realpath(folder, prefix) && cut_to_prefix()) || !realpath(self.dli_fname, prefix)) return;
  *strrchr(prefix, '/') = 0;
  cut_to_prefix();
}

void answer_with_error(Message *answer, const char *name, const char *problem) {
  char text[2 * PATH_MAX];
  snprintf(text, sizeof text, "crosswarp: error: %s: %s\n", name, problem);
  free_message(answer);
  add_text(answer, PART_LOG, text);
}

// What is loaded into the program, or steers the user's own compiles, must not reach clang.
static char **own_environment(void) {
  static const char *const LEFT_OUT[] = {"LD_PRELOAD=", "CPATH=", "CPLUS_INCLUDE_PATH=", "CCC_OVERRIDE_OPTIONS="};
  size_t count = 0, kept = 0;
  while (environ && environ[count]) count++;
  char **own = (char **)calloc(count + 1, sizeof *own);
  for (size_t i = 0; own && i < count; i++) {
    bool is_kept = true;
    for (size_t j = 0; j < sizeof LEFT_OUT / sizeof *LEFT_OUT; j++)
      is_kept &= strncmp(environ[i], LEFT_OUT[j], strlen(LEFT_OUT[j])) != 0;
    if (is_kept) own[kept++] = environ[i];
  }
  return own;
}

// Gives 0, or the cause as an errno.
static int run(char *program, int input, int output) {
  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  sigset_t none, ends_of_children;
  sigemptyset(&none), sigemptyset(&ends_of_children), sigaddset(&ends_of_children, SIGCHLD);
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setsigdefault(&attributes, &ends_of_children);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  char **environment = own_environment();
  pid_t child = 0;
  const int error =
      environment ? posix_spawn(&child, program, &actions, &attributes, (char *[]){program, prefix, NULL}, environment)
                  : ENOMEM;
  free((void *)environment);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  while (!error && waitpid(child, NULL, 0) < 0 && errno == EINTR) continue;
  return error;
}

// Its number is above those of the standard files, even if the program has closed them.
static int nameless_file(void) {
  const int first = memfd_create("crosswarp-jit", MFD_CLOEXEC);
  const int file = first < 0 ? -1 : fcntl(first, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  if (first >= 0) close(first);
  return file;
}

static int exchange(char *program, const Message *request, Message *answer) {
  const int input = nameless_file(), output = nameless_file();
  const bool is_sent =
      input >= 0 && output >= 0 && write_bytes(input, request->bytes, request->size) && !lseek(input, 0, SEEK_SET);
  int error = is_sent ? run(program, input, output) : errno;
  if (!error && (lseek(output, 0, SEEK_SET) || !read_message(answer, output))) error = errno;
  if (input >= 0) close(input);
  if (output >= 0) close(output);
  return error;
}

Outcome ask_compiler(const Message *request, Message *answer) {
  char program[PATH_MAX + sizeof "/lib/crosswarp/jit"];
  snprintf(program, sizeof program, "%s/lib/crosswarp/jit", prefix);
  free_message(answer);
  if (request->lacks_part) {
    answer_with_error(answer, "the input", "it exceeds the limit of 1 GiB, or the memory");
    return OUTCOME_BAD_INPUT;
  }
  const int error = exchange(program, request, answer);
  const Part outcome = find_part(answer, PART_OUTCOME);
  if (!error && outcome.size == 1) return (Outcome)*outcome.bytes;
  answer_with_error(answer, program, error ? strerror(error) : "it ended with no answer");
  return OUTCOME_BROKEN;
}
