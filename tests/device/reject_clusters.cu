#include <cooperative_groups.h>
__global__ void __cluster_dims__(2, 1, 1) in_pairs() {}        // error: clusters
__global__ void asks() { cooperative_groups::this_cluster(); } // error: cooperative launch
