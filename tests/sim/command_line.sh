#!/bin/bash
# usage: command_line.sh SUBJECTS
# crosswarp-sim's options, exit statuses and statistics, and what it says of code that it can't run.
source tests/support/shell.sh
subjects=$1 stats=$TEST_TMPDIR/stats.json

expect_status() {
  local status=0 output
  output=$(crosswarp-sim "${@:3}" 2>&1) || status=$?
  [[ $status == "$1" && $output == *"$2"* ]] || fail "'${*:3}' gave $status, not $1 and '$2':"$'\n'"$output"
}

expect_status 0 --spin-limit --help
expect_status 2 usage:
expect_status 2 "gfx1100 gfx1101" --arch gfx1 -- true
expect_status 2 "--seed can't be '-1'" --seed -1 -- true
expect_status 2 "--devices can't be '9'" --devices=9 -- true
expect_status 2 "--arch can't be 'gfx942,'" --arch gfx942, -- true
expect_status 2 "--arch can't be" --arch "$(printf 'gfx942,%.0s' {1..8})gfx942" -- true
expect_status 2 "names 2 GPUs, but --devices is 1" --arch gfx942,gfx90a --devices 1 -- true
expect_status 2 "--stats needs FILE" --stats -- true
expect_status 2 "unknown option --fast" --fast -- true
expect_status 2 "can't write" --stats "$TEST_TMPDIR/absent/stats.json" -- true
expect_status 127 "can't run ./absent" -- ./absent
expect_status 5 "" -- sh -c 'exit 5'

expect_failure "code for gfx942, but none for the simulated gfx90a" crosswarp-sim --arch gfx90a -- "$subjects" order
expect_status 87 "unknown instruction: s_sethalt 1" -- "$subjects" unknown
expect_failure "in kernel trap()" crosswarp-sim -- "$subjects" trap

# HIP then refuses a kernel that may call the host.
expect_output " " crosswarp-sim --no-pcie-atomics -- "$subjects" order
AMD_LOG_LEVEL=1 expect_failure "Pcie atomics not enabled" crosswarp-sim --no-pcie-atomics -- "$subjects" trap

# A file's JSON on one line.
flat() { tr -d '\n' <"$1" | sed -E 's/ +/ /g; s/\{ /{/g; s/ \}/}/g'; }

order() { crosswarp-sim --seed "$1" -- "$subjects" order; }
first=$(order 1)
[[ $first == "$(order 1)" ]] || fail "one seed gave two orders"
[[ $first != "$(order 2)" ]] || fail "two seeds gave one order"

crosswarp-sim --stats "$stats" -- true
expect_output '{"kernels": []}' cat "$stats"
crosswarp-sim --stats "$stats" -- "$subjects" count >/dev/null
for field in '"name": "count(int*)"' '"launches": 2' '"waves": 4' '"ds_bpermute": 4' '"barrier": 4' '"lds_bytes": 400' \
  '"scratch_bytes": 0' '"occupancy": 8' '"bytes_written": {"global": 1024, "lds": 1024'; do
  expect_output "$field" flat "$stats"
done
(($(grep -c '"name"' "$stats") == 1)) || fail "HIP's own kernels are counted"

# The kernel has no branch, so each of its four waves runs all that the disassembler and the metadata show.
elf=$(grep -obUaP '\x7fELF\x02\x01\x01\x40' "$subjects" | head -1 | cut -d: -f1)
tail -c "+$((elf + 1))" "$subjects" >"$TEST_TMPDIR/code"
length=$(llvm-objdump --disassemble-symbols=_Z5countPi "$TEST_TMPDIR/code" | sed '/s_endpgm/q' | grep -c '^\s')
expect_output "\"instructions\": $((4 * length))," flat "$stats"
for kind in sgpr vgpr; do
  used=$(llvm-readelf --notes "$TEST_TMPDIR/code" | sed -n '/\.name: *_Z5countPi/,$p' | awk "/\.${kind}_count/ && !seen++ {print \$2}")
  expect_output "\"${kind}s\": $used," flat "$stats"
done

# Every process counts, also when they run at once or under a simulator of their own.
crosswarp-sim --stats "$TEST_TMPDIR/once.json" -- "$subjects" order >/dev/null
# shellcheck disable=SC2016 # The inner shell expands it.
crosswarp-sim --stats "$stats" -- sh -c '"$0" count & "$0" count & "$0" order & wait; crosswarp-sim -- "$0" count' \
  "$subjects" >/dev/null
classes=$(flat "$TEST_TMPDIR/once.json" | grep -o '"classes": {[^}]*}')
for field in '"launches": 6' '"waves": 12' '"barrier": 12' '"lds_bytes": 400' '"occupancy": 8' \
  "\"instructions\": $((12 * length))," "$classes"; do
  expect_output "$field" flat "$stats"
done
(($(grep -c '"name"' "$stats") == 2)) || fail "the processes' records were not merged"
# A file of the first release has another layout, and is added to all the same.
cat >"$stats" <<'END'
{"kernels": [
  {
   "name": "count(int*)",
   "symbol": "_Z5countPi",
   "launches": 5,
   "bytes_written": {"global": 1, "lds": 2, "scratch": 3}
  }
]}
END
CROSSWARP_SIM_STATS_STARTED=$stats crosswarp-sim --stats "$stats" -- "$subjects" count >/dev/null
expect_output '"launches": 7,' flat "$stats"
expect_output '"bytes_written": {"global": 1025, "lds": 1026, "scratch": 3}' flat "$stats"
echo '{"kernels": [1]}' >"$stats"
CROSSWARP_SIM_STATS_STARTED=$stats expect_status 87 "something else has changed it" --stats "$stats" -- "$subjects" count
expect_status 2 "needs a regular file" --stats /dev/null -- true

# usage: damage OFFSET BYTES
damage() {
  install "$subjects" "$TEST_TMPDIR/damaged"
  printf '%b' "$2" | dd of="$TEST_TMPDIR/damaged" bs=1 seek=$((elf + $1)) conv=notrunc status=none
}
offset_of() { llvm-readelf -S "$TEST_TMPDIR/code" | sed 's/.*\] //' | awk -v name="$1" '$1 == name {print "0x" $4}'; }
damage "$(offset_of .text)" '\xff\xff\xff\xff'
expect_status 87 "damaged code object: 0xffffffff is no instruction of gfx942" -- "$TEST_TMPDIR/damaged" order
damage $(($(offset_of .rodata) + 20)) '\x7f'
expect_failure "starts outside the code" crosswarp-sim -- "$TEST_TMPDIR/damaged" order
