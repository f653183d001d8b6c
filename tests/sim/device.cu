// The device as a program meets it: blocks and kernels that wait for each other, host threads, two GPUs, and hostcall.
#include "tests/support/check.h"
#include <filesystem>
#include <thread>
#include <vector>

__global__ void meet(unsigned *arrived, unsigned expected) {
  if (threadIdx.x == 0) atomicAdd(arrived, 1);
  while (*(volatile unsigned *)arrived < expected) {
  }
}

__global__ void add(int *values, int amount) { values[blockIdx.x * blockDim.x + threadIdx.x] += amount; }

__global__ void sum_on_heap(int *sums) {
  int *own = (int *)malloc(sizeof(int) * 4);
  for (int i = 0; i < 4; i++) ((volatile int *)own)[i] = threadIdx.x + i;
  sums[threadIdx.x] = own[0] + own[3];
  free(own);
}

static void every_resident_block_runs() {
  cudaDeviceProp device;
  OK(cudaGetDeviceProperties(&device, 0));
  for (int threads : {32, 1024}) {
    int per_unit = 0;
    OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&per_unit, meet, threads, 0));
    unsigned *arrived = zeroed<unsigned>(1), blocks = per_unit * device.multiProcessorCount;
    meet<<<blocks, threads>>>(arrived, blocks);
    finish();
    EQ(*arrived, blocks);
    EQ(blocks > 1, true);
  }
}

static void kernels_and_host_run_together() {
  cudaStream_t streams[2];
  unsigned *arrived = nullptr;
  OK(cudaMallocHost(&arrived, sizeof *arrived));
  *arrived = 0;
  for (cudaStream_t &stream : streams) OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  for (cudaStream_t stream : streams) meet<<<1, 1, 0, stream>>>(arrived, 3);
  while (__atomic_load_n(arrived, __ATOMIC_SEQ_CST) < 2) std::this_thread::yield();
  __atomic_fetch_add(arrived, 1, __ATOMIC_SEQ_CST);
  finish();
  EQ(*arrived, 3);
}

static void threads_share_two_devices() {
  const int COUNT = 512, ROUNDS = 20;
  int devices = 0, results[4][COUNT];
  OK(cudaGetDeviceCount(&devices));
  EQ(devices, 2);
  std::vector<std::thread> threads;
  for (int i = 0; i < 4; i++)
    threads.emplace_back([i, &results] {
      int *values = nullptr;
      OK(cudaSetDevice(i % 2));
      OK(cudaMalloc(&values, sizeof results[i]));
      OK(cudaMemset(values, 0, sizeof results[i]));
      for (int round = 0; round < ROUNDS; round++) add<<<COUNT / 64, 64>>>(values, i + 1);
      OK(cudaMemcpy(results[i], values, sizeof results[i], cudaMemcpyDeviceToHost));
      OK(cudaFree(values));
    });
  for (std::thread &thread : threads) thread.join();
  for (int i = 0; i < 4; i++)
    for (int value : results[i]) EQ(value, ROUNDS * (i + 1));
}

static void peers_reach_each_other() {
  int *first = nullptr, *second = nullptr, value = 5;
  OK(cudaMalloc(&first, sizeof value));
  OK(cudaMemcpy(first, &value, sizeof value, cudaMemcpyHostToDevice));
  OK(cudaSetDevice(1));
  OK(cudaMalloc(&second, sizeof value));
  OK(cudaMemcpyPeer(second, 1, first, 0, sizeof value));
  OK(cudaMemcpy(first, second, sizeof value, cudaMemcpyDefault));
  OK(cudaDeviceEnablePeerAccess(0, 0));
  add<<<1, 1>>>(first, 2);
  finish();
  OK(cudaMemcpy(&value, first, sizeof value, cudaMemcpyDeviceToHost));
  EQ(value, 7);
  OK(cudaSetDevice(0));
}

static void events_keep_real_time() {
  cudaEvent_t start = nullptr, stop = nullptr;
  OK(cudaEventCreate(&start));
  OK(cudaEventCreate(&stop));
  OK(cudaEventRecord(start));
  OK(cudaEventSynchronize(start));
  std::this_thread::sleep_for(std::chrono::milliseconds(20));
  OK(cudaEventRecord(stop));
  OK(cudaEventSynchronize(stop));
  float milliseconds = 0;
  OK(cudaEventElapsedTime(&milliseconds, start, stop));
  EQ(milliseconds >= 19, true);
}

static void hostcall_serves_malloc() {
  void *slab = nullptr;
  OK(cudaMalloc(&slab, 2 << 20));
  EQ((uintptr_t)slab % (2 << 20), 0);
  int *sums = zeroed<int>(70);
  sum_on_heap<<<1, 70>>>(sums);
  finish();
  for (int i = 0; i < 70; i++) EQ(sums[i], 2 * i + 3);
}

// More than the simulator remembers as freed.
static void freed_addresses_come_back() {
  for (int i = 0; i < 4500; i++) {
    int *values = nullptr;
    OK(i % 2 ? cudaMallocManaged(&values, 4096) : cudaMalloc(&values, 4096));
    if (i % 2 && i > 4400) {
      *values = i;
      add<<<1, 1>>>(values, 1);
      finish();
      EQ(*values, i + 1);
    }
    OK(cudaFree(values));
  }
}

static long host_threads() {
  return std::distance(std::filesystem::directory_iterator("/proc/self/task"), std::filesystem::directory_iterator());
}

static void waiting_copies_take_no_thread_each() {
  const int copies = 100, bytes = 1 << 20;
  unsigned *arrived;
  char *device, *host;
  OK(cudaMallocHost(&arrived, sizeof *arrived));
  OK(cudaMallocHost(&host, bytes));
  OK(cudaMalloc(&device, bytes));
  OK(cudaMemset(device, 7, bytes));
  *arrived = host[bytes - 1] = 0;
  const long before = host_threads();
  meet<<<1, 1>>>(arrived, 2);
  for (int i = 0; i < copies; i++) OK(cudaMemcpyAsync(host, device, bytes, cudaMemcpyDeviceToHost));
  EQ(host_threads() < before + copies / 2, true);
  EQ(host[bytes - 1], 0);
  __atomic_fetch_add(arrived, 1, __ATOMIC_SEQ_CST);
  finish();
  EQ(host[bytes - 1], 7);
}

int main() {
  freed_addresses_come_back();
  every_resident_block_runs();
  kernels_and_host_run_together();
  waiting_copies_take_no_thread_each();
  threads_share_two_devices();
  peers_reach_each_other();
  events_keep_real_time();
  hostcall_serves_malloc();
  return verdict();
}
