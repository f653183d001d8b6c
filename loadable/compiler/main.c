// The compiler that a process starts for NVRTC or for PTX. Its input is a request, its output the answer, and its
// argument the installed tree. It runs clang with no shell between.
#include "loadable/compiler/cache.h"
#include "toolchains/nvcc/steps.h"
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static Job job = {.failure = OUTCOME_BROKEN};
static int reply_file, log_file;
static bool has_replied;

const char *write_file(const char *suffix, const void *bytes, size_t size) {
  const char *path = temporary_file(suffix);
  const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (file >= 0 && write_bytes(file, bytes, size) && !close(file)) return path;
  job.failure = OUTCOME_BROKEN;
  die("can't write %s: %s", path, strerror(errno));
}

Message read_file(const char *path) {
  Message contents = {0};
  const int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file >= 0 && read_message(&contents, file) && !close(file)) return contents;
  job.failure = OUTCOME_BROKEN;
  die("can't read %s: %s", path, strerror(errno));
}

// jitify and its kin learn from NVRTC's own words which header to bring next.
static const char *reworded(const char *line) {
  const char *error = strstr(line, "error: '"), *end = error ? strstr(error, "' file not found") : NULL;
  const char *place_end = end ? strstr(line, "): ") : NULL;
  if (!place_end || place_end > error) return line;
  const char *name = error + strlen("error: '");
  return format("%.*s): catastrophic error: cannot open source file \"%.*s\"", (int)(place_end - line), line,
                (int)(end - name), name);
}

static void finish_answer(Outcome outcome) {
  Message printed = {0}, log = {0};
  if (!lseek(log_file, 0, SEEK_SET)) read_message(&printed, log_file);
  for (char *rest = printed.size ? printed.bytes : NULL, *line; rest && *rest && (line = strsep(&rest, "\n"));) {
    // These name clang's command, and a GPU that may only have stood in.
    if (strstr(line, " generated when compiling for ") || strstr(line, "-link command failed with")) continue;
    const char *text = reworded(line);
    add_bytes(&log, text, strlen(text)), add_bytes(&log, "\n", 1);
  }
  if (outcome != OUTCOME_SUCCESS) job.answer = (Message){0};
  add_part(&job.answer, PART_LOG, log.bytes, log.size);
  add_part(&job.answer, PART_OUTCOME, &(char){(char)outcome}, 1);
}

static void reply(void) {
  has_replied = true;
  write_bytes(reply_file, job.answer.bytes, job.answer.size);
}

static void reply_with_failure(void) {
  if (!has_replied) finish_answer(job.failure), reply();
}

int main(int argc, char **argv) {
  if (argc != 2) die("crosswarp's headers start this program; it is not for the command line");
  job.prefix = argv[1];
  reply_file = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  log_file = memfd_create("log", MFD_CLOEXEC);
  if (reply_file < 0 || log_file < 0 || dup2(log_file, STDOUT_FILENO) < 0 || dup2(log_file, STDERR_FILENO) < 0)
    return 1;
  atexit(reply_with_failure);
  if (!read_message(&job.request, STDIN_FILENO)) die("can't read the request: %s", strerror(errno));
  const Cache cache = open_cache(&job);
  if (!find_answer(&cache, &job.answer)) {
    begin_steps((Manner){0});
    (find_part(&job.request, PART_SOURCE).bytes ? compile_source : link_inputs)(&job);
    finish_answer(OUTCOME_SUCCESS);
    keep_answer(&cache, &job);
  }
  reply();
  return 0;
}
