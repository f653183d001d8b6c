// What the plugin and the runtime tell each other about a kernel whose launches need more than a dispatch can say: one
// whose shared memory may be in global memory, one whose atomics are faster on device memory, and every kernel of RDNA
// 4, whose long grids are folded.
#pragma once

// Where a pointer lies among a kernel's arguments: in which, how far into it, and how far into a buffer of them all.
struct __crosswarp_argument_place {
  unsigned index, offset, in_buffer;
};

// The allocation that such a pointer points into, if that is plain memory of the kernel's device. Else all 0.
struct __crosswarp_allocation_bounds {
  unsigned long long base, size;
};
enum { __CROSSWARP_MOST_BOUNDS = 4 };

// The code object holds one under the kernel's name and this suffix.
#define __CROSSWARP_FACTS_SUFFIX ".launch"
struct __crosswarp_launch_facts {
  unsigned areas;            // The most blocks that may run at once, or 0 for any number.
  unsigned static_bytes;     // In the LDS or not. It counts only with the field above or below.
  unsigned dynamic_capacity; // 0 if the dynamic shared memory is in the LDS.
  unsigned folds_grid;
  unsigned index, offset; // Of the last argument.
  unsigned bounded_count;
  struct __crosswarp_argument_place bounded[__CROSSWARP_MOST_BOUNDS];
};

// Such a kernel has one argument more than its source. It holds the bounds for `bounded`, the last first, and then
// this. The hidden arguments follow it at once.
//
// A folded grid is cut along x into a power of two of parts, and the low bits of the dispatch's z number the part.
struct __crosswarp_last_argument {
  unsigned shared; // The dynamic shared memory that the launch asked for.
  unsigned grid_x, part_mask, part_blocks;
};

// A kernel that names dynamic shared memory has a copy with the first suffix, which keeps that in global memory, or
// else a variable with the second. The copies borrow their areas from a pool that the runtime links to the module.
#define __CROSSWARP_LARGE_SUFFIX ".large"
#define __CROSSWARP_LDS_ONLY_SUFFIX ".lds_only"
#define __CROSSWARP_POOL_LINK "__crosswarp_shared_pool"

// A kernel that may spill has a copy with this suffix, for blocks of at most so many threads.
#define __CROSSWARP_SMALL_SUFFIX ".small"
enum { __CROSSWARP_SMALL_BLOCK = 256 };

// A pool starts with a word for each area, which is 0 while the area is free. No GPU of NVIDIA's gives a block more
// shared memory than an area of the runtime's pool holds.
enum { __CROSSWARP_POOL_AREAS = 512, __CROSSWARP_POOL_LOCK_BYTES = 2048, __CROSSWARP_LARGE_AREA = 227 << 10 };

// The pool for local memory beyond the scratch has a lock, and then a slot for each thread of the largest block.
#define __CROSSWARP_LOCAL_LOCK_BYTES 1024
#define __CROSSWARP_LOCAL_SLOTS 1024
