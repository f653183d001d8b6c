#!/usr/bin/env bash
# Prints docs/passes.md from plugin/passes.def.
cat <<'END'
# The passes

<!-- Generated from plugin/passes.def: ./dev docs //tests/passes:page -->

In the order in which they run. [The architecture](architecture.md#the-passes) explains the stages, and how to run one
pass alone. LLVM knows `lower_ptx` as `crosswarp-lower-ptx`. A switch is one of [the options](tuning.md).

| pass | stage | runs on each | need | switch | what it does |
|---|---|---|---|---|---|
END
awk -F ', ' '
  function words(constant) { gsub(/_/, " ", constant); return tolower(constant) }
  sub(/^AGAIN\(/, "") { sub(/\)$/, ""); print "| `" $1 "` | " words($2) " | | | | Runs again. |" }
  sub(/^PASS\(/, "") {
    summary = substr($0, index($0, "\"") + 1); sub(/"\)$/, "", summary)
    option = words($6); gsub(/ /, "-", option)
    print "| `" $1 "` | " words($2) " | " ($3 == "HOST" ? "host " : "") words($4) " | " words($5) " | " \
      (option == "none" ? "" : "`" option "`") " | " summary " |"
  }' plugin/passes.def
