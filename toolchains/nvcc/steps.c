// Starts commands, passes signals on to them, and cleans up after them.
#include "toolchains/nvcc/steps.h"
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static Manner manner;
static char *folder;
static Words files;
static volatile sig_atomic_t running, caught;

static void clean_up(void) {
  for (size_t i = 0; folder && i < files.count; i++) unlink(files.items[i]);
  if (folder) rmdir(folder);
}

static void pass_on(int signal_number) {
  caught = signal_number;
  if (running) kill(running, signal_number);
}

static void end_if_signalled(void) {
  if (!caught) return;
  clean_up();
  signal(caught, SIG_DFL);
  raise(caught);
}

void begin_steps(Manner chosen) {
  manner = chosen;
  atexit(clean_up);
  for (const int *number = (const int[]){SIGHUP, SIGINT, SIGTERM, 0}; *number; number++)
    if (signal(*number, pass_on) == SIG_IGN) signal(*number, SIG_IGN);
}

void show(const char *line) {
  if (manner.is_dry || manner.is_verbose) fprintf(stderr, "#$ %s\n", line);
}

const char *quoted(Words words) {
  size_t room = 1;
  for (size_t i = 0; i < words.count; i++) room += 2 * strlen(words.items[i]) + strlen(" \"\"");
  char *text = format("%*s", (int)room, ""), *end = text;
  for (size_t i = 0; i < words.count; i++) {
    const char *word = words.items[i], *quote = !*word || strpbrk(word, " \t\n\"'\\$`&|;<>()[]{}*?#~!") ? "\"" : "";
    end = stpcpy(stpcpy(end, i ? " " : ""), quote);
    for (; *word; word++) {
      if (strchr("\"\\$`", *word)) *end++ = '\\';
      *end++ = *word;
    }
    end = stpcpy(end, quote);
  }
  *end = 0;
  return text;
}

static void start(Words command, const posix_spawn_file_actions_t *actions) {
  pid_t child = 0;
  end_if_signalled();
  const int error = posix_spawnp(&child, command.items[0], actions, NULL, (char *const *)command.items, environ);
  if (error) die("can't run %s: %s", command.items[0], strerror(error));
  running = child;
}

static int wait_for_status(void) {
  int status = 0;
  waitpid(running, &status, 0);
  running = 0;
  end_if_signalled();
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void run_step(Words command) {
  show(quoted(command));
  if (manner.is_dry) return;
  start(command, NULL);
  const int status = wait_for_status();
  if (status) exit(status);
}

const char *ask(const char *program, const char *flag) {
  int ends[2];
  posix_spawn_file_actions_t actions;
  if (pipe2(ends, O_CLOEXEC)) die("can't make a pipe: %s", strerror(errno));
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  start(words_of(LIST(program, flag, NULL)), &actions);
  close(ends[1]);
  const Words lines = split(read_all(fdopen(ends[0], "r"), program), "\n");
  return wait_for_status() == 0 && lines.count ? lines.items[0] : "";
}

const char *temporary_file(const char *name) {
  if (manner.keeps) {
    add(&files, format("%s/%zu_%s", manner.keep_folder ? manner.keep_folder : ".", files.count, name));
    return files.items[files.count - 1];
  }
  const char *parent = getenv("TMPDIR");
  char *made = folder ? folder : format("%s/crosswarp-XXXXXX", parent && *parent ? parent : "/tmp");
  if (!folder && !mkdtemp(made)) die("can't make %s: %s; set TMPDIR", made, strerror(errno));
  folder = made;
  add(&files, format("%s/%zu_%s", folder, files.count, name));
  return files.items[files.count - 1];
}
