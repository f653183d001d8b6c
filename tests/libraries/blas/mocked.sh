#!/usr/bin/env bash
# C and C++ programs against mocks of the libraries of ROCm 6 and of ROCm 7, of which each must load its own.
source tests/support/shell.sh
sources=$PWD/tests/libraries/blas
cd "$TEST_TMPDIR" || exit
unset CROSSWARP_HIPBLAS CROSSWARP_HIPBLASLT CROSSWARP_BLAS_FASTEST CUBLAS_WORKSPACE_CONFIG
flags=(-Wall -Wextra -Werror "--config=$CROSSWARP_PREFIX/share/crosswarp/link.cfg")
mock() { clang -Wall -Wextra -Werror -shared -fPIC "$sources/$1" -o "$2" "${@:3}"; }
simulate() { LD_LIBRARY_PATH=$PWD/$1 crosswarp-sim -- "${@:2}"; }

mkdir rocm6 rocm7
mock mock_hipblas.c rocm6/libhipblas.so.2
mock mock_hipblas.c rocm7/libhipblas.so.3 -DHIPBLAS_3
mock mock_hipblaslt.c rocm6/libhipblaslt.so.0
cp rocm6/libhipblaslt.so.0 rocm7/libhipblaslt.so.1
clang "${flags[@]}" -I "$CROSSWARP_PREFIX/include" -std=c11 -DCUDA_API_PER_THREAD_DEFAULT_STREAM -c "$sources/routines.c"
clang "${flags[@]}" -I "$CROSSWARP_PREFIX/include" -std=c11 -O1 -c "$sources/light.c"
clang "${flags[@]}" -I "$CROSSWARP_PREFIX/include" -std=c11 -DCUDA_API_PER_THREAD_DEFAULT_STREAM -c "$sources/scratch.c"
clang "${flags[@]}" -I "$CROSSWARP_PREFIX/include" -std=c11 -c "$sources/staged.c" "$sources/legacy.c"
clang++ "${flags[@]}" -I "$CROSSWARP_PREFIX/include" -std=c++11 -c "$sources/overloads.cpp"
for rocm in 6 7; do
  clang -DROCM=$rocm -c "$sources/version.c"
  for program in routines legacy light overloads scratch staged; do
    clang++ "${flags[@]}" -rdynamic $program.o version.o -o $program$rocm -lcublas -lcublasLt
  done
done

expect_output PASS simulate rocm6 ./routines6
expect_output PASS simulate rocm7 ./routines7
expect_output PASS simulate rocm6 ./scratch6
ROCBLAS_USE_HIPBLASLT=1 expect_output PASS simulate rocm7 ./scratch7 counters
expect_output PASS simulate rocm6 ./staged6
expect_output PASS simulate rocm6 ./legacy6
expect_output PASS simulate rocm6 ./light6
CROSSWARP_BLAS_FASTEST=1 expect_output PASS simulate rocm7 ./light7 seven
expect_output PASS simulate rocm6 ./overloads6
CROSSWARP_HIPBLAS=$PWD/rocm7/libhipblas.so.3 expect_output PASS simulate nowhere ./overloads7

# Three calls fail, and one line says why.
CROSSWARP_HIPBLAS=/absent/libhipblas.so simulate rocm6 ./overloads6 >/dev/null 2>complaints && fail "it computed"
expect_output "cuBLAS needs AMD's hipBLAS (the package hipblas, or Debian's libhipblas-dev), which could not be loaded: /absent/libhipblas.so" cat complaints
[[ $(grep -c hipBLAS complaints) -eq 1 ]] || fail "the complaint was repeated"
