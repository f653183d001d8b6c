# Draws a bar for each kernel and GPU as SVG: its ratio to HIP's instructions, or its count where there is no peer.
function label(x, y, anchor, text) { printf "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">%s</text>\n", x, y, anchor, text }

function box(x, y, width, height, colour) {
  printf "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" fill=\"%s\"/>\n", x, y, width, height, colour
}

function bar_value(gpu, kernel) {
  if (with_peer) return has_both(gpu, kernel, "instructions") ? ratio(gpu, kernel, "instructions") : 0
  return has(gpu, kernel, "crosswarp", "instructions") ? ours(gpu, kernel, "instructions") : 0
}

END {
  LEFT = 190; TOP = 66; SPAN = 480; BAR = 11; ROW = BAR * gpu_count + 6
  split("#2b6cb0 #dd6b20 #2f855a #805ad5 #b83280 #718096 #b7791f", COLOURS, " ")
  for (g = 1; g <= gpu_count; g++)
    for (k = 1; k <= kernel_count; k++) with_peer += has_both(gpus[g], kernels[k], "instructions")
  largest = 1
  for (g = 1; g <= gpu_count; g++)
    for (k = 1; k <= kernel_count; k++)
      if (bar_value(gpus[g], kernels[k]) > largest) largest = bar_value(gpus[g], kernels[k])

  width = LEFT + SPAN + 90; height = TOP + ROW * kernel_count + 10
  printf "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" font-family=\"sans-serif\" font-size=\"11\">\n", width, height
  box(0, 0, width, height, "white")
  label(LEFT, 18, "start", "Instructions executed in the simulator" (with_peer ? ", relative to the HIP port" : "") " (lower is better)")
  for (g = 1; g <= gpu_count; g++) {
    box(LEFT + 80 * (g - 1), 28, BAR, BAR, COLOURS[g])
    label(LEFT + 80 * (g - 1) + 15, 38, "start", gpus[g])
  }
  if (with_peer) {
    box(LEFT + SPAN / largest, TOP - 6, 1, ROW * kernel_count + 6, "#a0aec0")
    label(LEFT + SPAN / largest, TOP - 10, "middle", "HIP")
  }
  for (k = 1; k <= kernel_count; k++) {
    y = TOP + ROW * (k - 1)
    label(LEFT - 8, y + ROW / 2, "end", kernels[k] (group_of[kernels[k]] == "other" ? "" : " (" group_of[kernels[k]] ")"))
    for (g = 1; g <= gpu_count; g++) {
      if (!(value = bar_value(gpus[g], kernels[k]))) continue
      box(LEFT, y + BAR * (g - 1), SPAN * value / largest, BAR - 1, COLOURS[g])
      label(LEFT + SPAN * value / largest + 4, y + BAR * g - 2, "start", sprintf(with_peer ? "%.2f" : "%d", value))
    }
  }
  print "</svg>"
}
