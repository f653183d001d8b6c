// Small things that every part of the simulator uses.
#pragma once
#include <stddef.h>
#include <stdint.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

// Exit statuses.
enum { EXIT_USAGE = 2, EXIT_FINDING = 86, EXIT_CANNOT_SIMULATE = 87 };

// Prints a line that names the simulator.
__attribute__((format(printf, 1, 2))) void say(const char *format, ...);
__attribute__((format(printf, 1, 2))) _Noreturn void fail(const char *format, ...);
// Ends the process at once, without its exit handlers, which would wait for the GPU.
_Noreturn void stop(int status);

// These end the run if memory is out. `allocate` gives zeros.
void *allocate(size_t size);
void *reallocate(void *memory, size_t size);
void *duplicate(const void *memory, size_t size);
enum { PAGE_BYTES = 4096, HUGE_PAGE_BYTES = 2 << 20 };
// Zeros that cost nothing until they are touched, or NULL. An unused page lies before them, so that an overrun of
// whatever lies below does not land in them. Huge pages are aligned, as AMD's driver aligns them and ockl's malloc
// assumes.
void *map_pages(size_t size);
void unmap_pages(void *pages, size_t size);

// A detached thread that takes none of the program's signals and has the default floating-point modes.
void start_thread(void *(*run)(void *), void *argument);
uint64_t nanoseconds(void);

static inline uint64_t round_up(uint64_t x, uint64_t unit) { return (x + unit - 1) / unit * unit; }

// SplitMix64.
static inline uint64_t next_random(uint64_t *state) {
  uint64_t x = *state += 0x9e3779b97f4a7c15;
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}
