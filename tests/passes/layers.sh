#!/usr/bin/env bash
# What Bazel's libraries can't check: no files include each other, no pass calls another, and the folders of headers/
# include only those below them.
source tests/support/shell.sh

# A source and its header count as one.
grep -R -o -E '^#include "(plugin|sim)/[^"]+' plugin sim | sed -E 's/\.\w+:#include "/ /; s/\.\w+$//' |
  grep -v ' plugin/passes$' >"$TEST_TMPDIR/includes"
tsort "$TEST_TMPDIR/includes" >/dev/null || fail "these files include each other"

passes=$(sed -n -E 's/^PASS\((\w+),.*/\1/p' plugin/passes.def)
for pass in $passes; do
  files=$(grep -R -l -E --include='*.c' --include='*.cpp' "\b$pass\(" plugin)
  [[ $files != *$'\n'* ]] || fail "$pass is called from another file: $files"
done

below=''
for folder in runtime/{layouts,types,core,cudart,driver} libraries/common; do
  below+="|$folder"
  above=$(grep -R -E '#include <crosswarp/(runtime|libraries)/' "headers/crosswarp/$folder" |
    grep -v -E "<crosswarp/(${below#|})/" || true)
  [[ -d headers/crosswarp/$folder && -z $above ]] || fail "$folder is missing, or includes what is above it: $above"
done
