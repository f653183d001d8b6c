# Finds clang and HIP, and checks the choice of GPUs and of a release of CUDA.
set(CROSSWARP_GPUS "${_CROSSWARP_DEFAULT_GPUS}" CACHE STRING "The AMD GPUs to build for")
option(CROSSWARP_RELEASE "Whether programs are for another machine, and so hold no folder of this one" OFF)
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CROSSWARP_CLANG CROSSWARP_CUDA_VERSION CROSSWARP_GPUS CROSSWARP_HIP_LIBRARY)

set(CROSSWARP_CUDA_VERSION "" CACHE STRING "The release of CUDA that code sees, with its CCCL")
set(_CROSSWARP_CHOICE "")
set(_CROSSWARP_CUDA_VERSION "${_CROSSWARP_USUAL_RELEASE}.0")
if(CROSSWARP_CUDA_VERSION IN_LIST _CROSSWARP_CUDA_RELEASES)
  set(_CROSSWARP_CHOICE "-${CROSSWARP_CUDA_VERSION}")
  set(_CROSSWARP_CUDA_VERSION "${CROSSWARP_CUDA_VERSION}.0")
elseif(CROSSWARP_CUDA_VERSION)
  message(FATAL_ERROR "crosswarp: CROSSWARP_CUDA_VERSION is '${CROSSWARP_CUDA_VERSION}', not one of ${_CROSSWARP_CUDA_RELEASES}")
endif()
set(_CROSSWARP_INCLUDES "${CROSSWARP_PREFIX}/include" "${_CROSSWARP_CCCL${_CROSSWARP_CHOICE}}")
string(REGEX REPLACE "/include(/cccl)?$" "" _CROSSWARP_CCCL_PREFIX "${_CROSSWARP_CCCL${_CROSSWARP_CHOICE}}")
set(_CROSSWARP_TOOLKIT "${CROSSWARP_PREFIX}/toolkit${_CROSSWARP_CHOICE}")
set(_CROSSWARP_TOOLKIT_ADVICE "Use the toolkit folder instead: set CUDA_HOME to ${_CROSSWARP_TOOLKIT}, put its bin on PATH, \
and configure a new build folder with no --toolchain.")

string(REPLACE "," ";" _crosswarp_gpus "${CROSSWARP_GPUS}")
foreach(_crosswarp_gpu IN ITEMS "${_crosswarp_gpus}")
  list(REMOVE_ITEM _crosswarp_gpu ${_CROSSWARP_KNOWN_GPUS})
  if(_crosswarp_gpu OR NOT _crosswarp_gpus)
    message(FATAL_ERROR "crosswarp: unknown GPU '${_crosswarp_gpu}' in CROSSWARP_GPUS; the known ones are ${_CROSSWARP_KNOWN_GPUS}")
  endif()
endforeach()

find_program(CROSSWARP_CLANG clang++ HINTS ENV CROSSWARP_LLVM_PATH "${_CROSSWARP_LLVM}" PATH_SUFFIXES bin NO_DEFAULT_PATH)
find_program(CROSSWARP_CLANG NAMES clang++-${_CROSSWARP_LLVM_VERSION} clang++ DOC "The clang++ that compiles CUDA")
execute_process(COMMAND "${CROSSWARP_CLANG}" -dumpversion OUTPUT_VARIABLE _crosswarp_version ERROR_QUIET)
if(NOT _crosswarp_version MATCHES "^${_CROSSWARP_LLVM_VERSION}\\.")
  message(FATAL_ERROR "crosswarp: this plugin was built for clang ${_CROSSWARP_LLVM_VERSION}, and CROSSWARP_CLANG is "
    "${CROSSWARP_CLANG}. Set it to that version's clang++, or build crosswarp for this one.")
endif()

# Not find_library, which knows no library suffixes this early.
find_file(CROSSWARP_HIP_LIBRARY libamdhip64.so PATHS ENV CROSSWARP_ROCM_PATH ${_CROSSWARP_HIP_FOLDERS} ENV ROCM_PATH
  ENV CONDA_PREFIX /usr PATH_SUFFIXES lib lib64 lib/x86_64-linux-gnu NO_DEFAULT_PATH DOC "AMD's HIP runtime")
if(NOT EXISTS "${CROSSWARP_HIP_LIBRARY}")
  message(FATAL_ERROR "crosswarp: ROCm's libamdhip64.so was not found; set CROSSWARP_HIP_LIBRARY to it")
endif()

get_filename_component(_crosswarp_hip_folder "${CROSSWARP_HIP_LIBRARY}" DIRECTORY)
set(_crosswarp_run_path "-Wl,--enable-new-dtags,-rpath,${_crosswarp_hip_folder},-rpath,\"${CROSSWARP_PREFIX}/lib/crosswarp/loadable\"")
if(CROSSWARP_RELEASE)
  set(_crosswarp_run_path "-Wl,--enable-new-dtags,-rpath,${_CROSSWARP_USUAL_ROCM_FOLDER}")
endif()
# A linker with a sysroot, such as conda's, takes no -rpath for a folder of this machine.
string(APPEND _crosswarp_run_path ",-rpath-link,${_crosswarp_hip_folder}")
set(_CROSSWARP_LIBRARIES "${CROSSWARP_HIP_LIBRARY}" "${_crosswarp_run_path}" -ldl -lm -lpthread)

# A HIP runtime that comes with a libstdc++ of its own needs that one, which may be newer than the host compiler's.
set(_CROSSWARP_CXX_LIBRARY "")
if(EXISTS "${_crosswarp_hip_folder}/libstdc++.so.6" AND NOT _crosswarp_hip_folder MATCHES "^(/usr)?/lib")
  set(_CROSSWARP_CXX_LIBRARY "$<BUILD_INTERFACE:${_crosswarp_run_path}>" "$<BUILD_INTERFACE:${_crosswarp_hip_folder}/libstdc++.so.6>")
  list(APPEND _CROSSWARP_LIBRARIES "${_crosswarp_hip_folder}/libstdc++.so.6")
endif()
