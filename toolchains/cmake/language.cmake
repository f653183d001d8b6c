# Describes the CUDA compiler in full, when a project enables the language.
# The compiler's ID is our own: for the ID Clang, CMake itself would add NVIDIA's flags and run nvlink.
set(CMAKE_CUDA_COMPILER "${CROSSWARP_CLANG}")
set(CMAKE_CUDA_COMPILER_ID Crosswarp)
set(CMAKE_CUDA_COMPILER_VERSION "${_CROSSWARP_CUDA_VERSION}")
set(CMAKE_CUDA_COMPILER_TOOLKIT_VERSION "${_CROSSWARP_CUDA_VERSION}")
set(CMAKE_CUDA_COMPILER_ENV_VAR CUDACXX)
set(CMAKE_CUDA_COMPILER_LOADED 1)
set(CMAKE_CUDA_COMPILER_WORKS TRUE)
set(CMAKE_CUDA_SOURCE_FILE_EXTENSIONS cu)
set(CMAKE_CUDA_LINKER_PREFERENCE 15)
set(CMAKE_CUDA_LINKER_PREFERENCE_PROPAGATES 1)
set(CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES ${_CROSSWARP_INCLUDES})
set(CMAKE_SIZEOF_VOID_P 8)

# These pick __CUDA_ARCH__. CROSSWARP_GPUS picks the GPUs.
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
  set(CMAKE_CUDA_ARCHITECTURES 80 CACHE STRING "CUDA architectures")
endif()
foreach(_crosswarp_set IN ITEMS ALL ALL_MAJOR NATIVE)
  set(CMAKE_CUDA_ARCHITECTURES_${_crosswarp_set} 80)
endforeach()

set(CMAKE_CUDA_STANDARD_DEFAULT 17)
set(CMAKE_CUDA_EXTENSIONS_DEFAULT ON)
set(CMAKE_CUDA_COMPILE_FEATURES "")
foreach(_crosswarp_year IN ITEMS 03 11 14 17 20 23)
  set(CMAKE_CUDA${_crosswarp_year}_STANDARD_COMPILE_OPTION -std=c++${_crosswarp_year})
  set(CMAKE_CUDA${_crosswarp_year}_EXTENSION_COMPILE_OPTION -std=gnu++${_crosswarp_year})
  set(CMAKE_CUDA${_crosswarp_year}_COMPILE_FEATURES cuda_std_${_crosswarp_year})
  list(APPEND CMAKE_CUDA_COMPILE_FEATURES cuda_std_${_crosswarp_year})
endforeach()

set(CMAKE_CUDA_FLAGS_DEBUG_INIT "-Xarch_host -g")
set(CMAKE_CUDA_FLAGS_MINSIZEREL_INIT "-Os -DNDEBUG")
set(CMAKE_CUDA_FLAGS_RELEASE_INIT "-O3 -DNDEBUG")
set(CMAKE_CUDA_FLAGS_RELWITHDEBINFO_INIT "-O2 -Xarch_host -g -DNDEBUG")
set(CMAKE_CUDA_COMPILE_OPTIONS_PIC -fPIC)
set(CMAKE_CUDA_COMPILE_OPTIONS_PIE -fPIE)
set(CMAKE_CUDA_COMPILE_OPTIONS_VISIBILITY -fvisibility=)
set(CMAKE_CUDA_COMPILE_OPTIONS_WARNING_AS_ERROR -Werror)
set(CMAKE_INCLUDE_SYSTEM_FLAG_CUDA "-isystem ")
set(CMAKE_CUDA_DEPFILE_FORMAT gcc)
set(CMAKE_CUDA_DEPENDS_USE_COMPILER TRUE)
set(CMAKE_DEPFILE_FLAGS_CUDA "-MD -MT <DEP_TARGET> -MF <DEP_FILE>")

# Packages name the system's folders. Put first, those would mix two C libraries where clang has a sysroot of its own.
set(CMAKE_CUDA_IMPLICIT_INCLUDE_DIRECTORIES /usr/include /usr/include/x86_64-linux-gnu)
list(TRANSFORM CMAKE_CUDA_IMPLICIT_INCLUDE_DIRECTORIES PREPEND -idirafter OUTPUT_VARIABLE _crosswarp_system)
list(JOIN _crosswarp_system " " _crosswarp_system)

# Some projects pass the whole list back, which works only in clang's own order.
execute_process(COMMAND "${CROSSWARP_CLANG}" --no-default-config ${_CROSSWARP_SYSROOT_FLAGS} -E -v -x c++ /dev/null
  OUTPUT_QUIET ERROR_VARIABLE _crosswarp_search)
string(REGEX REPLACE ".*<...> search starts here:\n (.*)\nEnd of search list.*" "\\1" _crosswarp_search "${_crosswarp_search}")
string(REPLACE "\n " ";" _crosswarp_search "${_crosswarp_search}")
list(PREPEND CMAKE_CUDA_IMPLICIT_INCLUDE_DIRECTORIES ${_crosswarp_search})

# Conda's clang puts its environment's headers before the project's, so CUDA files would read another gtest or zlib than
# the one that is linked. A copy of its default configuration puts them last.
execute_process(COMMAND "${CROSSWARP_CLANG}" --version OUTPUT_VARIABLE _crosswarp_about)
string(REGEX MATCHALL "Configuration file: [^\n]+" _crosswarp_defaults "${_crosswarp_about}")
list(TRANSFORM _crosswarp_defaults REPLACE "^Configuration file: " "")
set(_crosswarp_copy "")
foreach(_crosswarp_default IN LISTS _crosswarp_defaults)
  cmake_path(GET _crosswarp_default PARENT_PATH _crosswarp_folder)
  file(READ "${_crosswarp_default}" _crosswarp_text)
  string(REPLACE "<CFGDIR>" "\"${_crosswarp_folder}\"" _crosswarp_text "${_crosswarp_text}")
  string(APPEND _crosswarp_copy "${_crosswarp_text}\n")
endforeach()
if(_crosswarp_copy MATCHES "-isystem")
  string(REPLACE "-isystem" "-idirafter" _crosswarp_copy "${_crosswarp_copy}")
  file(WRITE "${CMAKE_BINARY_DIR}/CMakeFiles/clang.cfg" "${_crosswarp_copy}")
  string(PREPEND _crosswarp_system "--no-default-config \"--config=${CMAKE_BINARY_DIR}/CMakeFiles/clang.cfg\" ")
endif()

# As under nvcc, device code is optimised even where no flag asks for it.
list(TRANSFORM _crosswarp_gpus PREPEND --offload-arch= OUTPUT_VARIABLE _crosswarp_offload)
list(JOIN _crosswarp_offload " " _crosswarp_offload)
set(_crosswarp_share "${CROSSWARP_PREFIX}/share/crosswarp")
set(_CMAKE_CUDA_RDC_FLAG -fgpu-rdc)
set(_CMAKE_CUDA_WHOLE_FLAG -c)
set(CMAKE_CUDA_COMPILE_OBJECT "<CMAKE_CUDA_COMPILER> \"--config=${_crosswarp_share}/cuda${_CROSSWARP_CHOICE}.cfg\" ${_crosswarp_offload} \
-Xarch_device -O3 <DEFINES> <INCLUDES> ${_crosswarp_system} <FLAGS> <CUDA_COMPILE_MODE> <SOURCE> -o <OBJECT>")

set(CMAKE_CUDA_COMPILER_HAS_DEVICE_LINK_PHASE TRUE)
set(CMAKE_CUDA_DEVICE_LINK_EXECUTABLE "<CMAKE_COMMAND> -P \"${_crosswarp_share}/cmake/device_link.cmake\" -- \
<CMAKE_CUDA_COMPILER> <TARGET> ${_crosswarp_offload} <OBJECTS> <LINK_LIBRARIES>")
set(CMAKE_CUDA_DEVICE_LINK_LIBRARY "${CMAKE_CUDA_DEVICE_LINK_EXECUTABLE}")

set(CMAKE_CUDA_HOST_LINK_LAUNCHER "${CROSSWARP_CLANG}")
set(CMAKE_CUDA_LINKER_WRAPPER_FLAG "-Wl,")
set(CMAKE_CUDA_LINKER_WRAPPER_FLAG_SEP ",")
set(CMAKE_SHARED_LIBRARY_CUDA_FLAGS -fPIC)
set(CMAKE_SHARED_LIBRARY_CREATE_CUDA_FLAGS -shared)
set(CMAKE_CUDA_IMPLICIT_LINK_LIBRARIES stdc++ m)
set(CMAKE_CUDA_RUNTIME_LIBRARY_DEFAULT STATIC)
set(CMAKE_CUDA_RUNTIME_LIBRARY_LINK_OPTIONS_STATIC ${_CROSSWARP_LIBRARIES})
set(CMAKE_CUDA_RUNTIME_LIBRARY_LINK_OPTIONS_SHARED ${_CROSSWARP_LIBRARIES})
set(CMAKE_CUDA_RUNTIME_LIBRARY_LINK_OPTIONS_NONE "")

# CMake finds these while it probes a compiler, and a project may have no other language.
get_filename_component(_crosswarp_bin "${CROSSWARP_CLANG}" DIRECTORY)
find_program(CMAKE_AR NAMES ar llvm-ar HINTS "${_crosswarp_bin}")
find_program(CMAKE_RANLIB NAMES ranlib llvm-ranlib HINTS "${_crosswarp_bin}")

# FindOpenMP can't probe a compiler that it does not know, and takes these in place of its own findings.
find_library(OpenMP_omp_LIBRARY omp HINTS "${_crosswarp_bin}/../lib")
if(OpenMP_omp_LIBRARY)
  set(OpenMP_CUDA_FLAGS -fopenmp CACHE STRING "CUDA compiler flags for OpenMP")
  set(OpenMP_CUDA_LIB_NAMES omp CACHE STRING "CUDA compiler libraries for OpenMP")
endif()

# From CMake 3.29 on, ctest simulates where there is no GPU.
if(NOT DEFINED CMAKE_TEST_LAUNCHER)
  list(JOIN _crosswarp_gpus "," _crosswarp_gpu_list)
  set(CMAKE_TEST_LAUNCHER "${CROSSWARP_PREFIX}/lib/crosswarp/launch.sh" "${CROSSWARP_PREFIX}/bin/crosswarp-sim" "${_crosswarp_gpu_list}")
endif()
