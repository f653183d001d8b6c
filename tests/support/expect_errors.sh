#!/usr/bin/env bash
# Checks that a source fails to compile with the errors that it marks, and with no other: see tests/defs.bzl.
# usage: expect_errors.sh SOURCE "GPU..." FLAGS
source=$1 gpus=$2 log=$TEST_TMPDIR/log errors=$TEST_TMPDIR/errors
# Each is a line's number and the words.
expected=$(awk '
  sub(/^ *\/\/ error below: /, "") { above[count++] = $0; next }
  { while (count) print NR, above[--count] }
  sub(/.*\/\/ error: /, "") { print NR, $0 }' "$source")
[[ -n $expected ]] || { echo "$source has no '// error: WORDS'" && exit 1; }

fail() {
  cat "$log"
  echo "FAIL for $gpu: $*"
  exit 1
}

for gpu in $gpus; do
  if clang++ --config="$CROSSWARP_PREFIX/share/crosswarp/cuda.cfg" -I. --offload-arch="$gpu" -O2 -ferror-limit=0 \
    -fno-caret-diagnostics "${@:3}" -c "$source" -o "$TEST_TMPDIR/out.o" 2>"$log"; then fail "it compiled"; fi
  if grep -q 'PLEASE submit a bug report' "$log"; then fail "clang crashed"; fi
  grep 'error: ' "$log" >"$errors" || fail "clang gave no error"
  extra=$(<"$errors")
  while read -r line words; do
    grep -E "${source##*/}:$line\b" "$errors" | sed "s|$source||" | grep -F -- "$words" >/dev/null ||
      fail "no error on line $line names '$words'"
    extra=$(words=$words awk -v place="${source##*/}:$line:" '!(index($0, place) && index($0, ENVIRON["words"]))' <<<"$extra")
  done <<<"$expected"
  [[ -z $extra ]] || fail "an error that is not marked: $extra"
done
