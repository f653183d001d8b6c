// Cooperative groups of every kind.
#include "tests/support/check.h"
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <vector>
namespace cg = cooperative_groups;

const int THREADS = 512;

struct Triple {
  double wide;
  short narrow;
  int word;
};

struct Seen {
  int size, rank, meta_size, meta_rank, sum, least, inclusive, exclusive, second, any, all, through_memory, once;
  unsigned ballot, up, down, match;
  Triple last;
};

__host__ __device__ int value_of(int thread) { return thread * 37 % 101 + 1; }

// Takes any group, as the functions of many programs do.
__device__ int from_next(cg::thread_group group, int value, int *board) {
  board[group.thread_rank()] = value;
  group.sync();
  return board[(group.thread_rank() + 1) % group.size()];
}

template <class Group> __device__ void observe(const Group &group, int t, Seen &seen) {
  const int value = value_of(t);
  seen.size = group.size();
  seen.rank = group.thread_rank();
  seen.meta_size = group.meta_group_size();
  seen.meta_rank = group.meta_group_rank();
  seen.sum = cg::reduce(group, value, cg::plus<int>());
  seen.least = (int)cg::reduce(group, (float)value, cg::less<float>());
  seen.inclusive = cg::inclusive_scan(group, value);
  seen.exclusive = cg::exclusive_scan(group, value, [](int a, int b) { return a > b ? a : b; });
  seen.second = group.shfl(value, 1 % group.size());
  seen.any = group.any(t == 77) != 0;
  seen.all = group.all(t != 200) != 0;
}

template <class Group> __device__ void observe_lanes(const Group &group, int t, Seen &seen, int *board) {
  seen.last = group.shfl(Triple{value_of(t) + 0.5, (short)t, -t}, group.size() - 1);
  seen.through_memory = from_next(group, value_of(t), board);
  seen.ballot = group.ballot(t % 3 == 0);
  seen.up = group.shfl_up(t, 2);
  seen.down = group.shfl_down(t, 1);
  seen.match = group.match_any(t % 4);
  seen.once = cg::invoke_one_broadcast(group, [](int x) { return x * 2; }, 21);
}

template <unsigned Size> __global__ void tiles(Seen *out) {
  __shared__ int boards[THREADS];
  const cg::thread_block block = cg::this_thread_block();
  const cg::thread_block_tile<Size> tile = cg::tiled_partition<Size>(cg::tiled_partition<256>(block));
  const int t = block.thread_rank();
  observe(tile, t, out[t]);
  if constexpr (Size <= 32) observe_lanes(tile, t, out[t], boards + t / Size * Size);
}

enum Split { BY_LABEL, BY_PREDICATE, BY_SIZE, SPLITS };

__host__ __device__ int label_of(int split, int thread) {
  return split == BY_LABEL ? thread * 7 % 5 : split == BY_PREDICATE ? thread % 3 == 1 : thread % 32 / 8;
}

__global__ void partitions(Seen *out, int split) {
  __shared__ int boards[THREADS / 32][5][32];
  const int t = cg::this_thread_block().thread_rank(), label = label_of(split, t);
  const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  const cg::coalesced_group group = split == BY_LABEL       ? cg::labeled_partition(warp, label)
                                    : split == BY_PREDICATE ? cg::binary_partition(warp, label)
                                                            : cg::tiled_partition(cg::labeled_partition(warp, 0), 8);
  observe(group, t, out[t]);
  observe_lanes(group, t, out[t], boards[t / 32][label]);
}

static void check_member(const Seen &seen, int t, const std::vector<int> &members) {
  const int size = members.size();
  int rank = 0, sum = 0, least = 1000, inclusive = 0, exclusive = 0, any = 0, all = 1;
  for (int member : members) {
    const int value = value_of(member);
    rank += member < t;
    sum += value;
    least = value < least ? value : least;
    inclusive += member <= t ? value : 0;
    exclusive = member < t && value > exclusive ? value : exclusive;
    any |= member == 77;
    all &= member != 200;
  }
  EQ(seen.size, size);
  EQ(seen.rank, rank);
  EQ(seen.sum, sum);
  EQ(seen.least, least);
  EQ(seen.inclusive, inclusive);
  if (rank) EQ(seen.exclusive, exclusive);
  EQ(seen.second, value_of(members[1 % size]));
  EQ(seen.any, any);
  EQ(seen.all, all);
  if (size > 32) return;
  NEAR(seen.last.wide, value_of(members.back()) + 0.5, 0);
  EQ(seen.last.narrow, members.back());
  EQ(seen.last.word, -members.back());
  EQ(seen.through_memory, value_of(members[(rank + 1) % size]));
  unsigned ballot = 0, match = 0;
  for (int i = 0; i < size; i++)
    ballot |= (unsigned)(members[i] % 3 == 0) << i, match |= (unsigned)(members[i] % 4 == t % 4) << i;
  EQ(seen.ballot, ballot);
  EQ(seen.match, match);
  EQ(seen.up, rank >= 2 ? members[rank - 2] : t);
  EQ(seen.down, rank + 1 < size ? members[rank + 1] : t);
  EQ(seen.once, 42);
}

template <unsigned Size> void test_tiles(Seen *out) {
  tiles<Size><<<1, dim3(16, 8, 4)>>>(out);
  finish();
  for (unsigned t = 0; t < THREADS; t++) {
    std::vector<int> members;
    for (unsigned i = 0; i < Size; i++) members.push_back(t / Size * Size + i);
    check_member(out[t], t, members);
    EQ(out[t].meta_size, 256 / Size);
    EQ(out[t].meta_rank, t % 256 / Size);
  }
}

static void test_partitions(Seen *out, int split) {
  partitions<<<1, THREADS>>>(out, split);
  finish();
  for (int t = 0; t < THREADS; t++) {
    std::vector<int> members;
    for (int other = t / 32 * 32; other < t / 32 * 32 + 32; other++)
      if (label_of(split, other) == label_of(split, t)) members.push_back(other);
    check_member(out[t], t, members);
    EQ(out[t].meta_size, split == BY_LABEL ? 5 : split == BY_PREDICATE ? 2 : 4);
  }
}

// The usual way to make one atomic serve whichever threads want a place.
__global__ void claim_places(int *count, int *owners) {
  if (threadIdx.x % 3) return;
  const cg::coalesced_group active = cg::coalesced_threads();
  int first = 0;
  if (active.thread_rank() == 0) first = atomicAdd(count, (int)active.size());
  owners[active.shfl(first, 0) + active.thread_rank()] = threadIdx.x;
}

__global__ void copy_and_reverse(const short *in, short *out, int count) {
  alignas(16) __shared__ short staged[200];
  const cg::thread_block block = cg::this_thread_block();
  cg::memcpy_async(block, staged, in, count * sizeof(short));
  cg::wait(block);
  const cg::thread_group quad = cg::tiled_partition(block, 4);
  quad.sync();
  for (int i = block.thread_rank(); i < count; i += block.size()) out[i] = staged[count - 1 - i] + quad.size();
}

__global__ void rotate_across_blocks(int *values, int steps) {
  const cg::grid_group grid = cg::this_grid();
  for (int step = 0; step < steps; step++) {
    const int next = values[(grid.thread_rank() + 70) % grid.size()];
    grid.sync();
    values[grid.thread_rank()] = next + grid.is_valid();
    cg::sync(grid);
  }
}

static void test_whole_groups() {
  int *count = zeroed<int>(1), *owners = zeroed<int>(50), *values = zeroed<int>(280), steps = 5, owner_sum = 0;
  claim_places<<<1, 150>>>(count, owners);
  for (int i = 0; i < 280; i++) values[i] = i;
  void *arguments[] = {&values, &steps};
  OK(cudaLaunchCooperativeKernel((void *)rotate_across_blocks, dim3(2, 2), 70, arguments));
  finish();
  for (int i = 0; i < 50; i++) owner_sum += owners[i];
  EQ(*count, 50);
  EQ(owner_sum, 3 * 49 * 50 / 2);
  for (int i = 0; i < 280; i++) EQ(values[i], (i + 350) % 280 + 5);

  short *in = zeroed<short>(200), *out = zeroed<short>(200);
  for (int i = 0; i < 200; i++) in[i] = i * 3;
  for (int length : {200, 198, 77}) {
    copy_and_reverse<<<1, 64>>>(in, out, length);
    finish();
    for (int i = 0; i < length; i++) EQ(out[i], (length - 1 - i) * 3 + 4);
  }
}

int main() {
  Seen *out = zeroed<Seen>(THREADS);
  test_tiles<4>(out);
  test_tiles<32>(out);
  test_tiles<128>(out);
  for (int split = 0; split < SPLITS; split++) test_partitions(out, split);
  test_whole_groups();
  return verdict();
}
