// The workspace's own compiler goes on building all that is not CUDA.
#ifdef __clang__
const int is_built_by_gcc = 0;
#else
const int is_built_by_gcc = 1;
#endif
