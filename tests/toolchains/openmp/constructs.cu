// OpenMP in a CUDA file works on the library that gcc links, and together with gcc's own code.
#include "from_gcc.h"
#include <algorithm>
#include <vector>

enum { THREADS = 3 };
static int failures;

static void expect(bool is_right, const char *what) {
  if (!is_right) printf("wrong: %s\n", what), failures++;
}

#define PRAGMA(...) _Pragma(#__VA_ARGS__)
#define CHECK_LOOP(...)                                                                                                \
  {                                                                                                                    \
    std::vector<int> visits(trips);                                                                                    \
    long sum = 0;                                                                                                      \
    Trip last = 0;                                                                                                     \
    PRAGMA(omp parallel for num_threads(THREADS) reduction(+ : sum) lastprivate(last) __VA_ARGS__)                     \
    for (Trip i = 5; i < 5 + (2 * trips); i += 2) visits[(i - 5) / 2]++, sum += (long)i, last = i;                     \
    const long count = (long)trips;                                                                                    \
    expect(std::count(visits.begin(), visits.end(), 1) == count && sum == count * (count + 4) &&                       \
               last == 3 + (2 * trips),                                                                                \
           #__VA_ARGS__);                                                                                              \
  }
#define CHECK_ORDER(...)                                                                                               \
  {                                                                                                                    \
    std::vector<Trip> order;                                                                                           \
    PRAGMA(omp parallel for num_threads(THREADS) ordered __VA_ARGS__)                                                  \
    for (Trip i = 0; i < trips; i++) {                                                                                 \
      PRAGMA(omp ordered)                                                                                              \
      order.push_back(i);                                                                                              \
    }                                                                                                                  \
    expect(order.size() == (size_t)trips && std::is_sorted(order.begin(), order.end()), "ordered " #__VA_ARGS__);      \
  }

template <class Trip> static void check_schedules(Trip trips) {
  CHECK_LOOP(schedule(static))
  CHECK_LOOP(schedule(static, 4))
  CHECK_LOOP(schedule(static, 2000000000))
  CHECK_LOOP(schedule(dynamic))
  CHECK_LOOP(schedule(monotonic : dynamic, 3))
  CHECK_LOOP(schedule(guided, 2))
  CHECK_LOOP(schedule(runtime))
  CHECK_LOOP(schedule(auto))
  CHECK_LOOP(schedule(dynamic) if (trips < 2))
  CHECK_ORDER(schedule(static))
  CHECK_ORDER(schedule(static, 2))
  CHECK_ORDER(schedule(dynamic, 2))
  CHECK_ORDER(schedule(runtime))
}

static void check_nesting() {
  omp_set_max_active_levels(2);
  int count = 0;
#pragma omp parallel for num_threads(2) schedule(dynamic) reduction(+ : count) proc_bind(close)
  for (int i = 0; i < 5; i++) {
#pragma omp parallel for num_threads(THREADS) schedule(guided) reduction(+ : count) if (i % 2)
    for (int j = 0; j < 7; j++) count += omp_get_level() == 2 && omp_get_num_threads() == (i % 2 ? THREADS : 1);
  }
  expect(count == 35, "nested loops");
}

static void check_team() {
  int once[4] = {0}, copies = 0, totals = 0, total = 0, owners[10], same_owners = 0;
#pragma omp parallel num_threads(THREADS) reduction(+ : copies, totals, same_owners)
  {
    int value = 0;
#pragma omp single copyprivate(value)
    value = 7, once[0]++;
    copies += value;
#pragma omp master
    once[1] += 1 + omp_get_thread_num();
#pragma omp sections
    {
      once[2]++;
#pragma omp section
      once[3]++;
    }
#pragma omp for reduction(+ : total)
    for (int i = 0; i < 10; i++) total += i;
    totals += total;
    own_in_gcc(owners, 10);
#pragma omp for schedule(static)
    for (const int owner : owners) same_owners += owner == omp_get_thread_num();
#ifdef WITH_TASKS
#pragma omp taskwait
#endif
  }
  expect(std::count(once, once + 4, 1) == 4, "single, master and sections");
  expect(copies == 7 * THREADS, "copyprivate");
  expect(totals == 45 * THREADS, "a reduction that the team sees");
  expect(same_owners == 10, "gcc's static schedule");
}

static void check_exclusion() {
  Counters counters = {};
  omp_init_nest_lock(&counters.lock);
#pragma omp parallel for num_threads(THREADS)
  for (int i = 0; i < 50; i++) {
    count_in_gcc(&counters);
    omp_set_nest_lock(&counters.lock);
    add_slowly(&counters.locked);
    omp_unset_nest_lock(&counters.lock);
#pragma omp critical
    add_slowly(&counters.unnamed);
#pragma omp critical(counter)
    add_slowly(&counters.named);
  }
  omp_destroy_nest_lock(&counters.lock);
  expect(counters.locked == 100 && counters.unnamed == 100 && counters.named == 100, "exclusion");
}

int main() {
  for (const int trips : {1, 2, 12, 41}) {
    check_schedules<int>(trips), check_schedules<unsigned>(trips);
    check_schedules<long>(trips), check_schedules<size_t>(trips);
  }
  check_nesting();
  check_team();
  check_exclusion();
  printf("%d failures\n", failures);
}
