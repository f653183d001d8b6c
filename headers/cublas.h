// The first API of cuBLAS, which has no handles. Its names clash with those of the second.
#error "crosswarp does not support cuBLAS's legacy API; include cublas_v2.h and pass a handle"
