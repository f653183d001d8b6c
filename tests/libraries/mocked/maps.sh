#!/usr/bin/env bash
# The maps of cuFFT, cuSPARSE, cuSOLVER, Sobol's tables and NCCL, against mocks and with no library at all.
source tests/support/shell.sh
sources=$PWD/tests/libraries/mocked
cd "$TEST_TMPDIR" || exit
flags=(-Wall -Wextra -Werror "--config=$CROSSWARP_PREFIX/share/crosswarp/link.cfg" -I "$CROSSWARP_PREFIX/include")

for mock in libraries rccl ../blas/mock_hipblas; do
  clang -Wall -Wextra -Werror -shared -fPIC "$sources/$mock.c" -o "${mock##*/}.so"
done
clang "${flags[@]}" -std=c11 -rdynamic "$sources/maps.c" -o maps -lcufft -lcusparse -lcusolver -lcurand -lnccl
clang++ "${flags[@]}" -std=c++17 "$sources/nccl.cpp" -o nccl

use() { export CROSSWARP_{ROCFFT,HIPSPARSE,ROCSOLVER,HIPSOLVER,ROCRAND}="$1" CROSSWARP_HIPBLAS=$2 CROSSWARP_RCCL=$3; }
use "$PWD/libraries.so" "$PWD/mock_hipblas.so" "$PWD/rccl.so"
expect_output PASS crosswarp-sim -- ./maps
expect_output PASS crosswarp-sim --devices 2 -- ./nccl

cp mock_hipblas.so libhipblas.so
clang "${flags[@]}" -std=gnu11 -rdynamic "$sources/foreign.c" "$PWD/libhipblas.so" "$PWD/libraries.so" -o foreign
CROSSWARP_HIPBLAS='' expect_output PASS crosswarp-sim -- ./foreign

use /absent /absent /absent
crosswarp-sim -- ./maps absent >verdict 2>complaints || fail "$(cat verdict complaints)"
for package in rocfft hipsparse hipblas hipsolver rocrand rccl; do
  [[ $(grep -c "(the package $package, " complaints) -eq 1 ]] || fail "no one line names $package: $(cat complaints)"
done
