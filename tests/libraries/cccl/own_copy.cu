// CCCL is found with no flag, and a user's own copy comes first.
// RUN: %cuda --offload-arch=gfx942 --cuda-host-only -E -P %s | FileCheck %s --check-prefix=SHIPPED
// RUN: mkdir -p %t/cub && echo '#define CUB_VERSION 123' > %t/cub/version.cuh
// RUN: %cuda -I%t --offload-arch=gfx942 --cuda-host-only -E -P %s | FileCheck %s --check-prefix=OWN
#include <cub/version.cuh>

// SHIPPED: version = 30{{[0-9]+}};
// OWN: version = 123;
int version = CUB_VERSION;
