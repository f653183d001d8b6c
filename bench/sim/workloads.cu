// usage: workloads start | sgemm N | saxpy MILLIONS | launches N
// What run.sh measures. Each prints its figures on one line, and checks its results.
#include "tests/support/check.h"
#include <sys/resource.h>
#include <time.h>

const int TILE = 16;

__global__ void sgemm(const float *a, const float *b, float *c, int n) {
  __shared__ float a_tile[TILE][TILE], b_tile[TILE][TILE];
  int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * TILE + y, column = blockIdx.x * TILE + x;
  float sum = 0;
  for (int start = 0; start < n; start += TILE) {
    a_tile[y][x] = a[row * n + start + x];
    b_tile[y][x] = b[(start + y) * n + column];
    __syncthreads();
    for (int k = 0; k < TILE; k++) sum += a_tile[y][k] * b_tile[k][x];
    __syncthreads();
  }
  c[row * n + column] = sum;
}

__global__ void saxpy(float *y, const float *x, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] += 2 * x[i];
}

// CPU time, of all threads, is what other work on the machine disturbs least.
static double cpu_seconds() {
  timespec now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return now.tv_sec + now.tv_nsec * 1e-9;
}

static void run_sgemm(int n) {
  float *a = zeroed<float>(n * n), *b = zeroed<float>(n * n), *c = zeroed<float>(n * n);
  for (int i = 0; i < n * n; i++) a[i] = i % 7 - 3, b[i] = i % 11 - 5;
  double start = cpu_seconds();
  sgemm<<<dim3(n / TILE, n / TILE), dim3(TILE, TILE)>>>(a, b, c, n);
  finish();
  double simulated = cpu_seconds() - start;
  for (int row = 0; row < n; row++)
    for (int column = 0; column < n; column++) {
      float sum = 0;
      for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + column];
      NEAR(c[row * n + column], sum, 0);
    }
  double scalar = cpu_seconds() - start - simulated;
  printf("%.3f s, %.1f times the scalar loop\n", simulated, simulated / scalar);
}

static void run_saxpy(int n, int launches) {
  float *x = zeroed<float>(n), *y = zeroed<float>(n);
  for (int i = 0; i < n; i++) x[i] = i % 5;
  double start = cpu_seconds();
  for (int i = 0; i < launches; i++) saxpy<<<(n + 255) / 256, 256>>>(y, x, n);
  finish();
  double seconds = cpu_seconds() - start;
  for (int i = 0; i < n; i++) EQ(y[i], i % 5 * 2 * launches);
  rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  printf("%.3f s, %.0f MB beyond the allocations\n", seconds,
         (usage.ru_maxrss * 1024.0 - 2.0 * n * sizeof(float)) / 1e6);
}

int main(int count, char **arguments) {
  int size = count == 3 ? atoi(arguments[2]) : 0;
  // Start-up ends with the first kernel.
  saxpy<<<1, 1>>>(zeroed<float>(1), zeroed<float>(1), 1);
  finish();
  if (size <= 0) {
    printf("%.3f s\n", cpu_seconds());
  } else if (strcmp(arguments[1], "sgemm") == 0) {
    run_sgemm(size / TILE * TILE);
  } else if (strcmp(arguments[1], "saxpy") == 0) {
    run_saxpy(size * 1000000, 1);
  } else {
    run_saxpy(64, size);
  }
  return failures != 0;
}
