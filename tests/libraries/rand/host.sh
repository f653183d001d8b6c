#!/usr/bin/env bash
# Builds the tests of host code with the system's compiler where there is one, as C and as C++.
source tests/support/shell.sh

work=$TEST_TMPDIR
host=$(PATH=/usr/bin:/bin command -v gcc || echo clang)

# usage: build NAME SOURCE FLAGS...     The headers are not system headers here, so that their warnings count.
build() {
  "$host" "${@:3}" -Wall -Wextra -Werror -fPIC -I"$CROSSWARP_PREFIX/include" -c "tests/libraries/rand/$2" -o "$work/$1.o"
  clang++ --config="$CROSSWARP_PREFIX/share/crosswarp/link.cfg" "$work/$1.o" -o "$work/$1"
}

build c host_api.c -std=c99 -O1
expect_output PASS crosswarp-sim -- "$work/c" device
build c++ host_api.c -x c++ -std=c++11 -O0
expect_output PASS "$work/c++"
build distributions distributions.cpp -std=c++11 -O1
expect_output PASS "$work/distributions"
