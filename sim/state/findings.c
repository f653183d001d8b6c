// Words each report, with the kernel, block, thread and source lines.
#include "sim/state/findings.h"
#include "sim/loader/source_lines.h"
#include "sim/state/block.h"
#include "sim/state/residency.h"
#include "sim/support/support.h"
#include <pthread.h>
#include <stdarg.h>
#include <stdlib.h>

// Held for good by the report that ends the run, so that two never mix.
static pthread_mutex_t reporting = PTHREAD_MUTEX_INITIALIZER;
static bool lacks_lines;

static void print_place(U64 pc) {
  Region region;
  if (region_at(pc, &region) && region.kind == REGION_CODE)
    lacks_lines |= !print_source_lines(stderr, region.detail, pc);
}

static void print_thread(const char *prefix, const Wave *wave, unsigned lane) {
  U32 thread[3];
  const U32 *block = wave->block->id;
  if (lane == NO_THREAD) lane = active_lanes(wave) ? lowest_set(active_lanes(wave)) : 0;
  thread_of_lane(wave, lane, thread);
  fprintf(stderr, "%sblock (%u, %u, %u), thread (%u, %u, %u)\n", prefix, block[0], block[1], block[2], thread[0],
          thread[1], thread[2]);
}

static void print_stack(const Wave *wave) {
  print_place(wave->last_pc);
  for (unsigned i = 1; i <= wave->call_depth && i <= MAX_CALL_DEPTH / 4; i++)
    print_place(wave->return_addresses[(wave->call_depth - i) % MAX_CALL_DEPTH] - 4);
}

static void begin(const Wave *wave, unsigned lane, const char *title, const char *detail) {
  pthread_mutex_lock(&reporting);
  say("%s: %s", title, detail);
  char *kernel = demangle(wave->block->launch->kernel->name);
  fprintf(stderr, "  in kernel %s, ", kernel);
  free(kernel);
  print_thread("", wave, lane);
  print_stack(wave);
}

static _Noreturn void end(int status) {
  if (lacks_lines) fputs("  (compile with -g for source lines)\n", stderr);
  stop(status);
}

void finding(const Wave *wave, unsigned lane, const char *title, const char *format, ...) {
  char detail[512];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(detail, sizeof detail, format, arguments);
  va_end(arguments);
  begin(wave, lane, title, detail);
  end(EXIT_FINDING);
}

void report_race(const Wave *wave, unsigned lane, const char *verb, U32 offset, Rival rival) {
  char text[128];
  snprintf(text, sizeof text, "%s at LDS offset %u", verb, offset);
  begin(wave, lane, "race on shared memory", text);
  snprintf(text, sizeof text, "  with no barrier since the %s by ", rival.verb);
  print_thread(text, rival.wave, rival.lane);
  print_place(rival.pc);
  end(EXIT_FINDING);
}

void report_stuck_block(const Block *block) {
  const Wave *waiting = NULL, *spinning = NULL;
  for (unsigned i = block->wave_count; i-- > 0;) {
    const Wave *wave = block->waves[i];
    if (wave->state == WAVE_AT_BARRIER ? wave->barrier_phase == block->barrier_phase : wave->grid_phase != 0)
      waiting = wave;
    else if (wave->state != WAVE_ENDED)
      spinning = wave;
  }
  if (!waiting)
    begin(spinning, NO_THREAD, "a wave spins for ever", "no running wave changes what it waits for");
  else
    begin(waiting, NO_THREAD, "a barrier can't complete",
          spinning ? "another wave spins for ever" : "the waves that it waits for never arrive");
  if (waiting && spinning) {
    print_thread("  the wave that spins has ", spinning, NO_THREAD);
    print_stack(spinning);
  }
  if (block_count(block->launch) > resident_blocks(block->launch))
    fprintf(stderr, "  only %u of the grid's %llu blocks fit the device at once\n", resident_blocks(block->launch),
            (unsigned long long)block_count(block->launch));
  end(EXIT_FINDING);
}

void report_unknown_instruction(const Wave *wave, const char *text) {
  char word[64];
  snprintf(word, sizeof word, "%#010x is no instruction of %s", *(const U32 *)(uintptr_t)wave->pc,
           wave->block->launch->kernel->code->gpu->name);
  begin(wave, NO_THREAD, *text ? "unknown instruction" : "damaged code object", *text ? text : word);
  end(EXIT_CANNOT_SIMULATE);
}

void report_trap(const Wave *wave) {
  begin(wave, NO_THREAD, "trap", "the kernel aborted");
  pthread_mutex_unlock(&reporting);
}
