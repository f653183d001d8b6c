# Prints clang's flags for the options of nvcc's in OPTIONS.
cmake_policy(VERSION 3.24)
include("$ENV{CROSSWARP_PREFIX}/share/crosswarp/cmake/facts.cmake")
include("$ENV{CROSSWARP_PREFIX}/share/crosswarp/cmake/options.cmake")
set(flags_of_cuda "${OPTIONS}")
_crosswarp_translate(flags_of_cuda CUDA_FLAGS)
message("${flags_of_cuda}")
