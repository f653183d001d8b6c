// error on line 7: wgmma
// error on line 8: sm_90
// error on line 9: tcgen05
// error on line 10: round to nearest only
// error on line 11: 2 elements, where 4 are needed
__global__ void refused(double *x, unsigned *r) {
  asm volatile("wgmma.commit_group.sync.aligned;");
  asm volatile("cp.async.bulk.commit_group;");
  asm volatile("tcgen05.fence::before_thread_sync;");
  asm("mma.sync.aligned.m8n8k4.row.col.rz.f64.f64.f64.f64 {%0,%1}, {%0}, {%1}, {%0,%1};" : "+d"(x[0]), "+d"(x[1]));
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1}, [%0];" : "+r"(r[0]), "+r"(r[1]));
}
