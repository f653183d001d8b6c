"""Measures each kernel of bench/kernels as CUDA through crosswarp, and as its port to HIP."""
