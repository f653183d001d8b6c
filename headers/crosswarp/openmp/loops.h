// Clang's calls for shared loops and sections, done by libgomp. Clang has made each loop count from 0 in steps of 1,
// and its upper bounds are inclusive.
#pragma once
#include <crosswarp/openmp/libgomp.h>

namespace __crosswarp_gomp {
// With an ordered clause, a schedule is 32 more.
enum {
  SCHEDULE_STATIC_CHUNKS = 33,
  SCHEDULE_STATIC,
  SCHEDULE_DYNAMIC,
  SCHEDULE_GUIDED,
  SCHEDULE_RUNTIME,
  SCHEDULE_AUTOMATIC,
  SCHEDULE_ORDERED = 64,
  SCHEDULE_BITS = 0xff
};

// As gcc shares them, so that a thread has the same trips in both compilers' loops.
template <class Trip, class Step>
static void share_statically(int schedule, int *is_last, Trip *lower, Trip *upper, Step *stride, Step wanted_chunk) {
  const Index trips = (Index)*upper + 1, own = thread(), count = threads();
  Index from, size;
  if ((schedule & SCHEDULE_BITS) == SCHEDULE_STATIC) {
    const Index longer = trips % count;
    from = own * (trips / count) + (own < longer ? own : longer), size = trips / count + (own < longer);
    *stride = (Step)trips, *is_last = size && from + size == trips;
  } else {
    size = wanted_chunk < 1 ? 1 : (Index)wanted_chunk < trips ? (Index)wanted_chunk : trips;
    const Index chunks = (trips - 1) / size + 1;
    from = own < chunks ? own * size : trips;
    *stride = (Step)(size * (chunks < count ? chunks : count)), *is_last = own == (chunks - 1) % count;
  }
  *lower = (Trip)from;
  if (from + size < trips) *upper = (Trip)(from + size - 1);
}

// A thread is in several loops at once where regions nest.
static __thread struct Loop {
  Loop *outer;
  Index trips, from, to;
  bool is_ordered, has_chunk, has_begun;
} *innermost;

static void start_loop(int schedule, Index trips, Index chunk) {
  Loop *loop = new Loop();
  loop->outer = innermost, loop->trips = trips, loop->is_ordered = schedule & SCHEDULE_ORDERED;
  innermost = loop;
  const int kind = (schedule & SCHEDULE_BITS) - (loop->is_ordered ? SCHEDULE_ORDERED / 2 : 0);
#define __CROSSWARP_START(name, ...)                                                                                   \
  (loop->is_ordered ? loop_ull_ordered_##name##_start : loop_ull_##name##_start)(true, 0, trips, 1, ##__VA_ARGS__,     \
                                                                                 &loop->from, &loop->to)
  loop->has_chunk = kind == SCHEDULE_RUNTIME  ? __CROSSWARP_START(runtime)
                    : kind == SCHEDULE_GUIDED ? __CROSSWARP_START(guided, chunk)
                    : kind == SCHEDULE_DYNAMIC
                        ? __CROSSWARP_START(dynamic, chunk)
                        : __CROSSWARP_START(static, kind == SCHEDULE_STATIC || kind == SCHEDULE_AUTOMATIC ? 0 : chunk);
#undef __CROSSWARP_START
}

template <class Trip> static int take_chunk(int *is_last, Trip *lower, Trip *upper) {
  Loop *loop = innermost;
  if (loop->has_begun)
    loop->has_chunk =
        (loop->is_ordered ? loop_ull_ordered_runtime_next : loop_ull_runtime_next)(&loop->from, &loop->to);
  loop->has_begun = true;
  if (loop->has_chunk) {
    *lower = (Trip)loop->from, *upper = (Trip)(loop->to - 1), *is_last = loop->to == loop->trips;
    return 1;
  }
  loop_end_nowait();
  innermost = loop->outer;
  delete loop;
  return 0;
}

#define __CROSSWARP_LOOPS(suffix, Trip, Step)                                                                          \
  __CROSSWARP_KMPC(void, for_static_init_##suffix, int, int schedule, int *is_last, Trip *lower, Trip *upper,          \
                   Step *stride, Step, Step chunk) {                                                                   \
    share_statically(schedule, is_last, lower, upper, stride, chunk);                                                  \
  }                                                                                                                    \
  __CROSSWARP_KMPC(void, dispatch_init_##suffix, int, int schedule, Trip, Trip upper, Step, Step chunk) {              \
    start_loop(schedule, (Index)upper + 1, chunk < 1 ? 1 : chunk);                                                     \
  }                                                                                                                    \
  __CROSSWARP_KMPC(int, dispatch_next_##suffix, int, int *is_last, Trip *lower, Trip *upper, Step *) {                 \
    return take_chunk(is_last, lower, upper);                                                                          \
  }                                                                                                                    \
  __CROSSWARP_KMPC(void, dispatch_fini_##suffix, int) {}
__CROSSWARP_LOOPS(4, int, int)
__CROSSWARP_LOOPS(4u, unsigned, int)
__CROSSWARP_LOOPS(8, long long, long long)
__CROSSWARP_LOOPS(8u, unsigned long long, long long)
#undef __CROSSWARP_LOOPS

__CROSSWARP_KMPC(void, for_static_fini, int) {}
__CROSSWARP_KMPC(void, dispatch_deinit, int) {}
} // namespace __crosswarp_gomp
