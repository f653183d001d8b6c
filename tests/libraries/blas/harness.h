// What the programs that run against the mocks share. Each is linked with -rdynamic, so that the mocks see it.
#pragma once
#include <cuda_runtime.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char mock_log[4096];
int mock_status, mock_objects;
static int failures;

static inline void expect(long long got, long long wanted, const char *what, int line) {
  if (got != wanted && failures++ < 10) printf("line %d: %s is %lld, not %lld\n", line, what, got, wanted);
}

static inline void expect_log(const char *wanted, int line) {
  if (strcmp(mock_log, wanted) != 0 && failures++ < 10) printf("line %d: the log is '%s'\n", line, mock_log);
  mock_log[0] = 0;
}

#define EQ(got, wanted) expect((long long)(got), (long long)(wanted), #got, __LINE__)
#define OK(call) EQ(call, 0)
#define LOGGED(wanted) expect_log(wanted, __LINE__)

static inline void *managed(size_t size) {
  void *memory = NULL;
  if (cudaMallocManaged(&memory, size, cudaMemAttachGlobal)) abort();
  return memset(memory, 0, size);
}

static inline int verdict(void) {
  EQ(mock_objects, 0);
  puts(failures ? "FAIL" : "PASS");
  return failures != 0;
}
