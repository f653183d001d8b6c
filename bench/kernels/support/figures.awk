# Reads lines of `GPU KERNEL GROUP SIDE NAME VALUE` for the report and the chart.
{
  if (!($1 in gpu_seen)) { gpu_seen[$1]; gpus[++gpu_count] = $1 }
  if (!($3 in group_seen)) { group_seen[$3]; groups[++group_count] = $3 }
  if (!($2 in group_of)) { group_of[$2] = $3; members[$3, ++member_count[$3]] = $2 }
  figure[$1, $2, $4, $5] = $6
}

END {
  for (g = 1; g <= group_count; g++)
    for (m = 1; m <= member_count[groups[g]]; m++) kernels[++kernel_count] = members[groups[g], m]
  for (g = 1; g <= gpu_count; g++)
    for (k = 1; k <= kernel_count; k++) {
      estimate_cycles(gpus[g] SUBSEP kernels[k] SUBSEP "crosswarp")
      estimate_cycles(gpus[g] SUBSEP kernels[k] SUBSEP "hip")
    }
}

function estimate_cycles(run) {
  if ((run, "instructions") in figure) figure[run, "cycles"] = figure[run, "instructions"] * figure[run, "cycles_per_instruction"]
}

function has(gpu, kernel, side, name) { return (gpu, kernel, side, name) in figure }
function has_both(gpu, kernel, name) { return has(gpu, kernel, "crosswarp", name) && has(gpu, kernel, "hip", name) }
function ours(gpu, kernel, name) { return figure[gpu, kernel, "crosswarp", name] }
function peers(gpu, kernel, name) { return figure[gpu, kernel, "hip", name] }
function ratio(gpu, kernel, name) { return ours(gpu, kernel, name) / peers(gpu, kernel, name) }
