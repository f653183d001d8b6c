# Fails unless the assembly has a write-back, and each is waited for before the next access, jump or label.
$1 == "buffer_wbl2" { pending = NR; found = 1; next }
$1 == "s_waitcnt" && /vmcnt\(0\)/ { pending = 0 }
pending && $1 ~ /^(global_|flat_|s_c?branch|s_setpc|s_swappc|s_endpgm|\.LBB)/ {
  print "no wait between the write-back on line " pending " and " $0
  failed = 1
  pending = 0
}
END { exit failed || !found }
