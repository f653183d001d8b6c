#include "from_gcc.h"
#include <sched.h>

void add_slowly(int *counter) {
  const int old = *counter;
  sched_yield();
  *counter = old + 1;
}

void count_in_gcc(Counters *counters) {
  omp_set_nest_lock(&counters->lock);
  add_slowly(&counters->locked);
  omp_unset_nest_lock(&counters->lock);
#pragma omp critical
  add_slowly(&counters->unnamed);
#pragma omp critical(counter)
  add_slowly(&counters->named);
}

void own_in_gcc(int *owners, int trips) {
#pragma omp for schedule(static)
  for (int i = 0; i < trips; i++) owners[i] = omp_get_thread_num();
}
