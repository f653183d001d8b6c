#!/usr/bin/env bash
# A source with CRLF, a byte order mark or Latin-1 comments gives the code of the clean one, with no warning.
source=tests/frontend/encodings.cu
compile() {
  clang++ --config="$CROSSWARP_PREFIX/share/crosswarp/cuda.cfg" -I. --offload-arch=gfx1100 -O1 -Wall -Werror "$@"
}
assembly_of_input() {
  cat >"$TEST_TMPDIR/saved.cu"
  compile --cuda-device-only -S "$TEST_TMPDIR/saved.cu" -o -
}

assembly_of_input <"$source" >"$TEST_TMPDIR/clean.s"
{ printf '\xef\xbb\xbf' && cat "$source"; } | assembly_of_input | diff "$TEST_TMPDIR/clean.s" -
LC_ALL=C sed 's/$/\r/; s/COMMENT/gr\xf6\xdfer \xa9/' "$source" | assembly_of_input | diff "$TEST_TMPDIR/clean.s" -
compile "$TEST_TMPDIR/saved.cu" -o "$TEST_TMPDIR/program"
crosswarp-sim --arch gfx1100 -- "$TEST_TMPDIR/program"
