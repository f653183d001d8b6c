# What each of NVIDIA's libraries has here. Sourced from the root of the checkout.
# shellcheck shell=bash disable=SC2034 # The scripts that source it read the variables.

# Sets the library's title, its page of the manual, its functions' prefix, its headers and its tests on AMD's library.
describe() {
  manual=$1 prefix=$1
  case $1 in
  cublas) title=cuBLAS headers=(cublas_v2.h cublas.h) programs=(blas_levels blas_legacy blas_extensions blas_staged foreign) ;;
  cublaslt) title=cuBLASLt manual=cublas prefix=cublasLt headers=(cublasLt.h) programs=(light) ;;
  cufft) title=cuFFT headers=(cufftXt.h) programs=(fft) ;;
  curand) title=cuRAND headers=(curand.h) programs=(rand) ;;
  cusolver) title=cuSOLVER headers=(cusolverDn.h cusolverSp_LOWLEVEL_PREVIEW.h cusolverRf.h) programs=(solver_dense solver_sparse solver_steps) ;;
  cusparse) title=cuSPARSE headers=(cusparse.h) programs=(sparse_generic sparse_routines) ;;
  nccl) title=NCCL headers=(nccl.h) programs=() ;;
  nvml) title=NVML headers=(nvml.h) programs=() ;;
  *) echo "there is no library '$1'" >&2 && return 1 ;;
  esac
}

preprocessed() {
  local header
  for header in "${headers[@]}"; do clang -x c++ -E -P -I headers -include "$header" /dev/null; done | tr '\n' ' '
}

# Prints the name of each function that is refused, a tab, and the reason.
refused() {
  preprocessed | sed 's/" *"//g' | { grep -oE "crosswarp does not support ${prefix}[A-Za-z0-9_]+: [^\"]*" || true; } |
    sed -E 's/^crosswarp does not support //; s/: /\t/' | LC_ALL=C sort -u
}

# NVML's functions that always answer "not supported" are left out.
mapped() {
  preprocessed | sed -E 's/nvml\w+\([^{}]*\{[^{}]*\? status : NVML_ERROR_NOT_SUPPORTED; *\}//g' | grep -oE "__inline__ __attribute__\(\([^;{]*\)\) +(const )?\w+[ *]+${prefix}[A-Z]\w*\(" | grep -oE "\w+\($" | tr -d '(' | LC_ALL=C sort -u
}
