# A CMake toolchain file that makes the language CUDA mean stock clang with crosswarp, for AMD GPUs.
#   cmake --toolchain PREFIX/share/crosswarp/toolchain.cmake [-DCROSSWARP_GPUS="gfx942;gfx1100"]
# C and C++ keep their compilers.
if(CMAKE_VERSION VERSION_LESS 3.24)
  message(FATAL_ERROR "crosswarp needs CMake 3.24 or later")
endif()
cmake_policy(PUSH)
cmake_policy(VERSION 3.24)

get_filename_component(CROSSWARP_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
include("${CMAKE_CURRENT_LIST_DIR}/cmake/facts.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/cmake/tools.cmake")

# A project's own search must find our stubs, and nothing in NVIDIA's toolkit, whose headers would come before ours.
list(PREPEND CMAKE_LIBRARY_PATH "${_CROSSWARP_STUB_FOLDER}")
list(REMOVE_DUPLICATES CMAKE_LIBRARY_PATH)
file(GLOB _crosswarp_toolkits /usr/local/cuda* /opt/cuda*)
foreach(_crosswarp_toolkit IN LISTS _crosswarp_toolkits)
  foreach(_crosswarp_top IN ITEMS "${_crosswarp_toolkit}" "${_crosswarp_toolkit}/targets/x86_64-linux")
    file(GLOB _crosswarp_packages "${_crosswarp_top}/lib*/cmake/*")
    list(APPEND CMAKE_SYSTEM_IGNORE_PREFIX_PATH "${_crosswarp_top}")
    list(APPEND CMAKE_SYSTEM_IGNORE_PATH ${_crosswarp_packages})
    foreach(_crosswarp_folder IN ITEMS bin include include/cccl lib lib/stubs lib64 lib64/stubs)
      list(APPEND CMAKE_SYSTEM_IGNORE_PATH "${_crosswarp_top}/${_crosswarp_folder}")
    endforeach()
  endforeach()
endforeach()
# After the project's own choices, and before any other CCCL of this machine.
list(APPEND CMAKE_PREFIX_PATH "${_CROSSWARP_CCCL_PREFIX}")
list(APPEND CMAKE_INCLUDE_PATH ${_CROSSWARP_INCLUDES})
list(REMOVE_DUPLICATES CMAKE_PREFIX_PATH)
list(REMOVE_DUPLICATES CMAKE_INCLUDE_PATH)

# CMake probes for NVIDIA's compiler unless it finds this file, in which an earlier run would have left its findings.
set(CMAKE_CUDA_COMPILER "${CROSSWARP_CLANG}")
file(CONFIGURE OUTPUT "${CMAKE_PLATFORM_INFO_DIR}/CMakeCUDACompiler.cmake"
  CONTENT [[include("${CROSSWARP_PREFIX}/share/crosswarp/cmake/language.cmake")]] @ONLY)

# CMake reads a toolchain file more than once.
if(NOT COMMAND _crosswarp_translate)
  include("${CMAKE_CURRENT_LIST_DIR}/cmake/options.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/cmake/project.cmake")
endif()
cmake_policy(POP)
