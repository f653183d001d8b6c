// A pool that grows by mapping more memory: loads, stores, copies and fills lie across the seams.
#include "tests/support/check.h"
#include <cuda.h>
#include <vector>

enum { PIECES = 3 };

// Aligned to one word, but moved whole.
struct Record {
  int words[4];
};

__global__ void write_records(char *range, size_t piece) {
  const int seam = threadIdx.x + 1;
  *(Record *)(range + seam * piece - 4) = Record{{seam, 10 * seam, 100 * seam, 1000 * seam}};
}

__global__ void read_in_each_thread(const char *__restrict__ range, size_t piece, Record *__restrict__ out) {
  out[threadIdx.x] = *(const Record *)(range + (threadIdx.x + 1) * piece - 4);
}

// All threads share the address, which makes it a scalar load.
__global__ void read_in_each_block(const char *__restrict__ range, size_t piece, Record *__restrict__ out) {
  const Record *record = (const Record *)(range + (blockIdx.x + 1) * piece - 4);
  const int a = record->words[0], b = record->words[1], c = record->words[2], d = record->words[3];
  out[blockIdx.x] = Record{{a, b, c, d}};
}

static void check(Record *out) {
  finish();
  for (int seam = 1; seam < PIECES; seam++)
    for (int i = 0, scale = 1; i < 4; i++, scale *= 10) EQ(out[seam - 1].words[i], seam * scale);
  memset(out, 0, (PIECES - 1) * sizeof(Record));
}

// Rows lie before a seam, across it and after it.
static void boxes(char *seam, bool is_captured) {
  const size_t pitch = 100, width = 60, rows = 7, size = pitch * rows;
  char *const box = seam - 3 * pitch - 20, *other = nullptr;
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  EQ(cudaMalloc(&other, size) || cudaMemset(other, 1, size) || cudaMemset(box, 2, size), false);
  EQ(cudaStreamCreate(&stream), cudaSuccess);
  if (is_captured) EQ(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal), cudaSuccess);
  EQ(cudaMemcpy2DAsync(box, pitch, other, width, width, rows, cudaMemcpyDeviceToDevice, stream), cudaSuccess);
  EQ(cudaMemset2DAsync(box, pitch, 3, width / 2, rows, stream), cudaSuccess);
  EQ(cudaMemcpy2DAsync(other, pitch, box, pitch, pitch - 1, rows, cudaMemcpyDeviceToDevice, stream), cudaSuccess);
  if (is_captured) {
    EQ(cudaStreamEndCapture(stream, &graph), cudaSuccess);
    EQ(cudaGraphInstantiate(&executable, graph, 0) || cudaGraphLaunch(executable, stream), false);
  }
  finish();
  std::vector<char> found(size);
  EQ(cudaMemcpy(found.data(), other, size, cudaMemcpyDeviceToHost), cudaSuccess);
  size_t wrong = 0;
  for (size_t i = 0; i < size; i++) {
    const size_t x = i % pitch;
    wrong += found[i] != (x < width / 2 ? 3 : x < width || x == pitch - 1 ? 1 : 2);
  }
  EQ(wrong, 0);
}

int main() {
  Record *out = zeroed<Record>(PIECES - 1);
  CUmemAllocationProp properties = {};
  properties.type = CU_MEM_ALLOCATION_TYPE_PINNED;
  properties.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
  const CUmemAccessDesc access = {properties.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  CUdeviceptr range = 0;
  size_t piece = 0;
  EQ(cuMemGetAllocationGranularity(&piece, &properties, CU_MEM_ALLOC_GRANULARITY_MINIMUM), CUDA_SUCCESS);
  EQ(cuMemAddressReserve(&range, PIECES * piece, 0, 0, 0), CUDA_SUCCESS);
  for (int i = 0; i < PIECES; i++) {
    CUmemGenericAllocationHandle handle;
    EQ(cuMemCreate(&handle, piece, &properties, 0), CUDA_SUCCESS);
    EQ(cuMemMap(range + i * piece, piece, 0, handle, 0), CUDA_SUCCESS);
    EQ(cuMemSetAccess(range + i * piece, piece, &access, 1), CUDA_SUCCESS);
  }

  write_records<<<1, PIECES - 1>>>((char *)range, piece);
  read_in_each_thread<<<1, PIECES - 1>>>((char *)range, piece, out);
  check(out);
  read_in_each_block<<<PIECES - 1, 1>>>((char *)range, piece, out);
  check(out);
  for (const bool is_captured : {false, true}) boxes((char *)range + piece, is_captured);
  return verdict();
}
