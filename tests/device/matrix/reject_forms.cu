__global__ void refused(double *x, unsigned *r) {
  asm volatile("wgmma.commit_group.sync.aligned;");   // error: wgmma
  asm volatile("cp.async.bulk.commit_group;");        // error: sm_90
  asm volatile("tcgen05.fence::before_thread_sync;"); // error: tcgen05
  // error below: round to nearest only
  asm("mma.sync.aligned.m8n8k4.row.col.rz.f64.f64.f64.f64 {%0,%1}, {%0}, {%1}, {%0,%1};" : "+d"(x[0]), "+d"(x[1]));
  // error below: 2 elements, where 4 are needed
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1}, [%0];" : "+r"(r[0]), "+r"(r[1]));
}
