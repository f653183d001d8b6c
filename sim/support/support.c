// Messages, memory, threads and time.
#include "sim/support/support.h"
#include <fenv.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

__attribute__((format(printf, 1, 0))) static void say_list(const char *format, va_list arguments) {
  char line[4096];
  vsnprintf(line, sizeof line, format, arguments);
  fprintf(stderr, "crosswarp-sim: %s\n", line);
}

void say(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  say_list(format, arguments);
  va_end(arguments);
}

void fail(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  say_list(format, arguments);
  va_end(arguments);
  stop(EXIT_CANNOT_SIMULATE);
}

void stop(int status) {
  if (ftrylockfile(stdout) == 0) fflush(stdout);
  fflush(stderr);
  _exit(status);
}

static void *checked(void *memory) {
  if (!memory) fail("out of memory");
  return memory;
}

void *allocate(size_t size) { return checked(calloc(size ? size : 1, 1)); }
void *reallocate(void *memory, size_t size) { return checked(realloc(memory, size ? size : 1)); }
void *duplicate(const void *memory, size_t size) { return memcpy(allocate(size), memory, size); }

void *map_pages(size_t size) {
  size = round_up(size, PAGE_BYTES);
  size_t alignment = size >= HUGE_PAGE_BYTES ? HUGE_PAGE_BYTES : PAGE_BYTES;
  char *start =
      mmap(NULL, alignment + size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED) return NULL;
  size_t before = round_up((uintptr_t)start + PAGE_BYTES, alignment) - (uintptr_t)start;
  if (before > PAGE_BYTES) munmap(start, before - PAGE_BYTES);
  if (before < alignment) munmap(start + before + size, alignment - before);
  return start + before;
}

void unmap_pages(void *pages, size_t size) { munmap((char *)pages - PAGE_BYTES, PAGE_BYTES + size); }

void start_thread(void *(*run)(void *), void *argument) {
  // The new thread inherits both the signal mask and the floating-point modes.
  sigset_t all, mask;
  fenv_t modes;
  sigfillset(&all);
  sigdelset(&all, SIGSEGV);
  pthread_sigmask(SIG_SETMASK, &all, &mask);
  fegetenv(&modes);
  fesetenv(FE_DFL_ENV);
  pthread_t thread;
  int error = pthread_create(&thread, NULL, run, argument);
  fesetenv(&modes);
  pthread_sigmask(SIG_SETMASK, &mask, NULL);
  if (error) fail("can't start a thread: %s", strerror(error));
  pthread_detach(thread);
}

uint64_t nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (uint64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}
