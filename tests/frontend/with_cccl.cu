// CCCL with relocatable device code, ahead of cooperative groups, whose classes it declares too.
// Parses only with the plugin.
// RUN: %device --offload-arch=gfx942 -fgpu-rdc -emit-llvm %s | FileCheck %s
#include <cuda/barrier>
#include <thrust/system/cuda/detail/core/triple_chevron_launch.h>
// Second, on purpose.
#include <cooperative_groups.h>

static_assert(cuda::is_thread_block_group_v<cooperative_groups::thread_block>);

// CHECK: @at_file_scope = {{.*}}addrspace(3) global
__shared__ cuda::barrier<cuda::thread_scope_block> at_file_scope;

__global__ void arrive() {
  init(&at_file_scope, cooperative_groups::this_thread_block().size());
  at_file_scope.arrive_and_wait();
}
