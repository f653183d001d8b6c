// NCCL between two devices of one process.
#include "../real/harness.h"
#include <nccl.h>

constexpr int RANKS = 2, N = 4;
static ncclComm_t comms[RANKS];
static cudaStream_t streams[RANKS];

// A column on each device.
struct Buffers {
  float *on[RANKS] = {};
  int rows;

  Buffers(const Matrix &columns) : rows(columns.rows) {
    for (int rank = 0; rank < RANKS; rank++)
      OK(cudaSetDevice(rank) || ncclMemAlloc((void **)&on[rank], rows * sizeof(float)) ||
         cudaMemcpy(on[rank], Array<float>(columns.block(0, rank, rows, 1)), rows * sizeof(float), cudaMemcpyDefault));
  }
  ~Buffers() { OK(ncclMemFree(on[0]) || ncclMemFree(on[1])); }
  Matrix get() const {
    const Array<float> copy(rows, RANKS);
    for (int rank = 0; rank < RANKS; rank++)
      OK(cudaStreamSynchronize(streams[rank]) ||
         cudaMemcpy(copy.data + (size_t)rank * rows, on[rank], rows * sizeof(float), cudaMemcpyDefault));
    return copy;
  }
};

#define TOGETHER(...)                                                                                                  \
  do {                                                                                                                 \
    OK(ncclGroupStart());                                                                                              \
    for (int rank = 0; rank < RANKS; rank++) OK(cudaSetDevice(rank) || __VA_ARGS__);                                   \
    OK(ncclGroupEnd());                                                                                                \
  } while (0)
#define WHERE comms[rank], streams[rank]

static void collectives() {
  const Matrix x = random_matrix<float>(N, RANKS), sum = x * filled(RANKS, 1, 1), both = filled(1, RANKS, 1),
               second = x.block(0, 1, N, 1);
  const Buffers in(x), out(filled(N, RANKS)), halves(filled(N / 2, RANKS));
  ncclRedOp_t weighted[RANKS];
  float weights[RANKS] = {2, 3};
  TOGETHER(ncclAllReduce(in.on[rank], out.on[rank], N, ncclFloat, ncclSum, WHERE));
  SAME(float, out.get(), sum *both);
  TOGETHER(ncclReduce(in.on[rank], out.on[rank], N, ncclFloat, ncclAvg, 1, WHERE));
  SAME(float, out.get(), side_by_side(sum, 0.5 * sum));
  TOGETHER(ncclBroadcast(in.on[rank], out.on[rank], N, ncclFloat, 1, WHERE));
  SAME(float, out.get(), second *both);
  TOGETHER(ncclReduceScatter(in.on[rank], halves.on[rank], N / 2, ncclFloat, ncclSum, WHERE));
  TOGETHER(ncclAllGather(halves.on[rank], out.on[rank], N / 2, ncclFloat, WHERE));
  SAME(float, out.get(), sum *both);
  TOGETHER(ncclSend(in.on[rank], N, ncclFloat, 1 - rank, WHERE) ||
           ncclRecv(out.on[rank], N, ncclFloat, 1 - rank, WHERE));
  SAME(float, out.get(), side_by_side(second, x.first(1)));
  TOGETHER(ncclBcast(out.on[rank], N, ncclFloat, 0, WHERE));
  SAME(float, out.get(), second *both);
  for (int rank = 0; rank < RANKS; rank++)
    OK(ncclRedOpCreatePreMulSum(weighted + rank, weights + rank, ncclFloat, ncclScalarHostImmediate, comms[rank]));
  TOGETHER(ncclAllReduce(in.on[rank], out.on[rank], N, ncclFloat, weighted[rank], WHERE));
  SAME(float, out.get(), x *column_of<double>({2, 3}) * both);
  for (int rank = 0; rank < RANKS; rank++) OK(ncclRedOpDestroy(weighted[rank], comms[rank]));
  EQ(ncclAllReduce(in.on[0], out.on[0], N, ncclFloat8e4m3, ncclSum, comms[0], streams[0]), ncclInvalidArgument);

  void *registration = nullptr;
  OK(cudaSetDevice(0) || ncclCommRegister(comms[0], in.on[0], N * sizeof(float), &registration) ||
     ncclCommDeregister(comms[0], registration));
}

static void check(ncclComm_t comm, int wanted_count, int wanted_rank, int wanted_device) {
  int count = 0, rank = -1, device = -1;
  ncclResult_t error = ncclInProgress;
  OK(ncclCommCount(comm, &count) || ncclCommUserRank(comm, &rank) || ncclCommCuDevice(comm, &device) ||
     ncclCommGetAsyncError(comm, &error) || error);
  EQ(count, wanted_count), EQ(rank, wanted_rank), EQ(device, wanted_device);
}

// Each way to make communicators. A split orders its ranks by their keys.
static void communicators() {
  ncclComm_t split[RANKS], alone = nullptr;
  ncclConfig_t config = NCCL_CONFIG_INITIALIZER;
  ncclUniqueId id;
  TOGETHER(ncclCommSplit(comms[rank], 0, RANKS - rank, split + rank, nullptr));
  check(split[0], RANKS, 1, 0);
  TOGETHER(ncclCommFinalize(split[rank]));
  OK(ncclCommDestroy(split[0]) || ncclCommDestroy(split[1]));
  OK(ncclGetUniqueId(&id) || ncclCommInitRank(&alone, 1, id, 0)), check(alone, 1, 0, 1), OK(ncclCommAbort(alone));
  OK(ncclGetUniqueId(&id) || ncclCommInitRankConfig(&alone, 1, id, 0, &config)), check(alone, 1, 0, 1),
      OK(ncclCommDestroy(alone));
}

int main() {
  int version = 0;
  OK(ncclGetVersion(&version) || version != NCCL_VERSION_CODE ||
     !strstr(ncclGetErrorString(ncclInvalidArgument), "argument"));
  for (int rank = 0; rank < RANKS; rank++) OK(cudaSetDevice(rank) || cudaStreamCreate(streams + rank));
  OK(ncclCommInitAll(comms, RANKS, nullptr));
  if (failures) return puts(ncclGetLastError(nullptr)), verdict();
  check(comms[1], RANKS, 1, 1), collectives(), communicators();
  EQ(ncclCommCount(comms[0], nullptr), ncclInvalidArgument), EQ(*ncclGetLastError(comms[0]) != 0, true);
  OK(ncclCommDestroy(comms[0]) || ncclCommDestroy(comms[1]));
  return verdict();
}
