# Prints the figures as Markdown: two tables for each GPU, then the ratios to HIP.
function pair(gpu, kernel, name,    text, format) {
  format = name ~ /seconds/ ? "%.2f" : "%.0f"
  text = has(gpu, kernel, "crosswarp", name) ? sprintf(format, ours(gpu, kernel, name)) : "-"
  return has(gpu, kernel, "hip", name) ? text " / " sprintf(format, peers(gpu, kernel, name)) : text
}

function cell(gpu, kernel, name) {
  if (name != "ratio") return pair(gpu, kernel, name)
  return has_both(gpu, kernel, "instructions") ? sprintf("%.3f", ratio(gpu, kernel, "instructions")) : "-"
}

function put(row, column, text) {
  cells[row, column] = text
  if (length(text) > widths[column]) widths[column] = length(text)
}

function print_cells(rows, columns,    row, column, line, rule) {
  print ""
  for (row = 0; row <= rows; row++) {
    line = "|"
    for (column = 0; column <= columns; column++) line = line sprintf(" %" (column ? "" : "-") widths[column] "s |", cells[row, column])
    print line
    if (!row) { rule = line; gsub(/[^|]/, "-", rule); print rule }
  }
  split("", widths)
}

function print_table(gpu, list,    names, columns, rows, k, column) {
  columns = split(list, names, " ")
  put(0, 0, "kernel")
  for (column = 1; column <= columns; column++) put(0, column, names[column] == "cycles" ? "estimated_cycles" : names[column])
  for (k = 1; k <= kernel_count; k++) {
    if (!has(gpu, kernels[k], "crosswarp", "instructions")) continue
    put(++rows, 0, kernels[k])
    for (column = 1; column <= columns; column++) put(rows, column, cell(gpu, kernels[k], names[column]))
  }
  print_cells(rows, columns)
}

# The whole set is the kernels with no group, and those built on warp primitives. Other groups stand alone.
function counts(gpu, kernel, group, name) {
  return has_both(gpu, kernel, name) && (group == "all" ? group_of[kernel] ~ /^(warp|other)$/ : group_of[kernel] == group)
}

function mean(gpu, group, name,    k, sum, count) {
  for (k = 1; k <= kernel_count; k++)
    if (counts(gpu, kernels[k], group, name)) { sum += log(ratio(gpu, kernels[k], name)); count++ }
  return count ? sprintf("%.3f", exp(sum / count)) : "-"
}

function worst(gpu,    k, value, largest, text) {
  for (k = 1; k <= kernel_count; k++)
    if (counts(gpu, kernels[k], "all", "instructions") && (value = ratio(gpu, kernels[k], "instructions")) > largest) {
      largest = value
      text = sprintf("%.3f (%s)", value, kernels[k])
    }
  return text ? text : "-"
}

# Names the kernels whose figure is above HIP's, or below it if `sign` is -1.
function beyond(gpu, name, sign,    k, text) {
  for (k = 1; k <= kernel_count; k++)
    if (counts(gpu, kernels[k], "all", name) && sign * (ours(gpu, kernels[k], name) - peers(gpu, kernels[k], name)) > 0)
      text = text (text ? ", " : "") kernels[k]
  return text ? text : "none"
}

function total(gpu, side, name,    k, sum) {
  for (k = 1; k <= kernel_count; k++)
    if (has(gpu, kernels[k], side, name)) sum += figure[gpu, kernels[k], side, name]
  return sum + 0
}

function total_of_set(gpu, side, name,    k, sum) {
  for (k = 1; k <= kernel_count; k++)
    if (counts(gpu, kernels[k], "all", name)) sum += figure[gpu, kernels[k], side, name]
  return sum + 0
}

function summarise(label, target, text) {
  put(++summary_rows, 0, label)
  put(summary_rows, 1, target)
  put(summary_rows, summary_column, text)
}

function add_summary(gpu,    g, traced) {
  summary_rows = 0
  put(0, ++summary_column, gpu)
  summarise("Instructions, kernels on warp primitives", "0.70", mean(gpu, "warp", "instructions"))
  summarise("Instructions, whole set", "0.85", mean(gpu, "all", "instructions"))
  summarise("Instructions, worst kernel", "1.05", worst(gpu))
  for (g = 1; g <= group_count; g++)
    if (groups[g] !~ /^(warp|other)$/) summarise("Instructions, " groups[g] " kernels", "", mean(gpu, groups[g], "instructions"))
  summarise("Kernels with lower occupancy", "none", beyond(gpu, "occupancy", -1))
  summarise("Kernels with more scratch", "none", beyond(gpu, "scratch_bytes", 1))
  summarise("ds_bpermute executed, crosswarp / HIP", "", total_of_set(gpu, "crosswarp", "ds_bpermute") " / " total_of_set(gpu, "hip", "ds_bpermute"))
  summarise("Compile time", "1.00", mean(gpu, "all", "compile_seconds"))
  traced = total(gpu, "crosswarp", "traced_seconds")
  summarise("The plugin's share of compile time", "5%", traced ? sprintf("%.1f%%", 100 * total(gpu, "crosswarp", "plugin_seconds") / traced) : "-")
  summarise("Cycles (an estimate)", "", mean(gpu, "all", "cycles"))
  summarise("Real time", "", mean(gpu, "all", "microseconds"))
}

END {
  print "Counts come from the simulator and are not hardware timings. Pairs are crosswarp / HIP. Traffic is in bytes."
  print "Cycles are an estimate: executed instructions times llvm-mca's cycles per instruction for the kernel's code."
  for (g = 1; g <= gpu_count; g++) {
    gpu = gpus[g]
    print "\n## " gpu
    if (total(gpu, "crosswarp", "microseconds")) print "\nMicroseconds are for one launch on this machine's GPU, at a larger size than the counts."
    print_table(gpu, "ratio instructions vector_alu scalar_alu cross_lane lds vector_memory scalar_memory branch barrier wait" \
                     (total(gpu, "crosswarp", "matrix") ? " matrix" : ""))
    print_table(gpu, "ds_bpermute global_traffic lds_traffic vgprs sgprs scratch_bytes occupancy cycles compile_seconds" \
                     (total(gpu, "crosswarp", "microseconds") ? " microseconds" : ""))
    with_peer += total(gpu, "hip", "instructions")
  }
  if (!with_peer) exit
  print "\n## Ratios to HIP (geometric means; lower is better)"
  put(0, 0, "figure")
  put(0, summary_column = 1, "target")
  for (g = 1; g <= gpu_count; g++) add_summary(gpus[g])
  print_cells(summary_rows, summary_column)
}
