// error on line 4: clusters
// error on line 5: cooperative launch
#include <cooperative_groups.h>
__global__ void __cluster_dims__(2, 1, 1) in_pairs() {}
__global__ void asks() { cooperative_groups::this_cluster(); }
