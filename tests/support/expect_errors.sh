#!/usr/bin/env bash
# Checks that a source fails to compile with each error that its `// error on line N: WORDS` comments ask for.
# usage: expect_errors.sh SOURCE "GPU..." FLAGS
source=$1 gpus=$2 log=$TEST_TMPDIR/log
expected=$(sed -n -E 's|.*// error on line ([0-9]+): *|\1 |p' "$source")
[[ -n $expected ]] || { echo "$source has no '// error on line N: WORDS'" && exit 1; }

fail() {
  cat "$log"
  echo "FAIL for $gpu: $*"
  exit 1
}

for gpu in $gpus; do
  if clang++ --config="$CROSSWARP_PREFIX/share/crosswarp/cuda.cfg" -I. --offload-arch="$gpu" -O2 -ferror-limit=0 \
    -fno-caret-diagnostics "${@:3}" -c "$source" -o "$TEST_TMPDIR/out.o" 2>"$log"; then fail "it compiled"; fi
  if grep -q 'PLEASE submit a bug report' "$log"; then fail "clang crashed"; fi
  while read -r line words; do
    grep 'error' "$log" | grep -E "${source##*/}:$line\b" | sed "s|$source||" | grep -F -- "$words" >/dev/null ||
      fail "no error on line $line names '$words'"
  done <<<"$expected"
done
