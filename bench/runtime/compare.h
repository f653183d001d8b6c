// Compares the calling thread's CPU time for two calls, and prints a row of a table.
#pragma once
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <cuda_runtime_api.h>
#include <random>
#include <vector>

static double worst;
static int turns = 301;

template <class Call> static double nanoseconds(int calls, Call call) {
  timespec start, end;
  int failed = 0;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
  for (int i = 0; i < calls; i++) failed |= call();
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &end);
  if (failed || cudaDeviceSynchronize()) exit(printf("a call failed with %d\n", failed));
  return ((double)(end.tv_sec - start.tv_sec) * 1e9 + (double)(end.tv_nsec - start.tv_nsec)) / calls;
}

static double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

// The ratio is the median over the turns, so that a busy machine favours neither. Which goes first is drawn by lot,
// since HIP does chores at every so many launches.
template <class Ours, class Hip> static void compare(const char *name, int calls, Ours ours, Hip hip) {
  std::vector<double> our_times, hip_times, ratios;
  std::minstd_rand lots; // NOLINT(bugprone-random-generator-seed): the benchmark must repeat.
  for (int turn = 0; turn < turns; turn++) {
    const bool is_hip_first = lots() % 2;
    if (is_hip_first) hip_times.push_back(nanoseconds(calls, hip));
    our_times.push_back(nanoseconds(calls, ours));
    if (!is_hip_first) hip_times.push_back(nanoseconds(calls, hip));
    ratios.push_back(our_times.back() / hip_times.back());
  }
  printf("| %s | %.0f | %.0f | %.3f |\n", name, median(our_times), median(hip_times), median(ratios));
  worst = std::max(worst, median(ratios));
}

#define COMPARE(name, calls, ours, hip)                                                                                \
  compare(name, calls, [&]() -> int { return ours; }, [&]() -> int { return hip; })

static int verdict() {
  printf("\nThe worst ratio is %.3f, and the target is 1.05.\n", worst);
  return worst > 1.05;
}
