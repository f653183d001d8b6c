// Each launch is added as it ends, under a lock. So the file holds the sums of all processes, however they end.
#include "sim/observers/statistics_file.h"
#include "sim/loader/source_lines.h"
#include "sim/support/options.h"
#include "sim/support/support.h"
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static _Noreturn void fail_to_write(const char *reason) { fail("can't write %s: %s", options()->stats_path, reason); }

// This kind of lock keeps out other processes, ends when the file is closed, and does not pass to a forked child.
static int open_locked(const char *path) {
  int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (file < 0) fail_to_write(strerror(errno));
  while (lockf(file, F_LOCK, 0) != 0)
    if (errno != EINTR) fail_to_write(strerror(errno));
  return file;
}

static char *read_all(int file) {
  struct stat status;
  if (fstat(file, &status) != 0) fail_to_write(strerror(errno));
  char *text = allocate((size_t)status.st_size + 1);
  if (pread(file, text, (size_t)status.st_size, 0) != status.st_size) fail_to_write("it can't be read back");
  return text;
}

void add_to_statistics_file(const char *symbol, const Figure *figures, size_t count) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&lock);
  const int file = open_locked(options()->stats_path);
  char *text = read_all(file), *name = demangle(symbol),
       *merged = merge_json_record(text, name, symbol, figures, count);
  if (!merged) fail_to_write("something else has changed it");
  const size_t size = strlen(merged);
  errno = ENOSPC; // A short write sets none.
  if (pwrite(file, merged, size, 0) != (ssize_t)size || ftruncate(file, (off_t)size) != 0 || close(file) != 0)
    fail_to_write(strerror(errno));
  free(text), free(name), free(merged);
  pthread_mutex_unlock(&lock);
}
