// The ledger of a context's blocks from device malloc, by which its end frees them. ROCm's heap serves a whole device,
// and can't say which blocks it has handed out. The headers and the intrinsics library share these structures.
#pragma once

// Threads that allocate at once seldom meet in one list.
enum { __CROSSWARP_HEAP_LISTS = 256 };

struct __crosswarp_heap_list {
  unsigned long long entries; // The address of the newest. An entry stays in its list until the context ends.
  unsigned long long spares;  // A stack of those that have no block: see intrinsics/device/heap.c.
};

// It is a block of ROCm's heap itself. The kernel in heap.h reads the first two fields.
struct __crosswarp_heap_entry {
  unsigned long long next, block; // The latter is 0 in a spare entry.
  unsigned long long next_spare;
  struct __crosswarp_heap_list *list;
};

// A variable of each code object that calls malloc. The runtime points it at the lists when it loads the code.
#define __CROSSWARP_HEAP_LINK "__crosswarp_heap_link"
