// A mock of a few functions of rocFFT, hipSPARSE, rocSOLVER and rocRAND. Each logs the numbers that AMD's would get.
#include "../blas/mock.h"

struct object {
  long numbers[4];
};

static int create(struct object **made, struct object value) { return *made = make(sizeof value), **made = value, 0; }

#define DESTROYS(name)                                                                                                 \
  int name(void *object) { return unmake(object); }
#define CREATES(name)                                                                                                  \
  int name(struct object **made) { return create(made, (struct object){0}); }
CREATES(rocfft_plan_description_create)
CREATES(rocfft_execution_info_create)
CREATES(hipsparseCreate)
CREATES(rocrand_create_generator)
DESTROYS(rocrand_destroy_generator)
DESTROYS(rocfft_plan_description_destroy)
DESTROYS(rocfft_execution_info_destroy)
DESTROYS(rocfft_plan_destroy)
DESTROYS(hipsparseDestroy)
DESTROYS(rocsparse_destroy_spmat_descr)
DESTROYS(rocsparse_destroy_dnvec_descr)

int rocfft_setup(void) { return 0; }
int rocfft_execution_info_set_stream(void *info, void *stream) { return !info || stream; }
int rocfft_plan_get_work_buffer_size(void *plan, size_t *size) { return *size = 0, !plan; }

int rocfft_plan_description_set_data_layout(struct object *description, int in_kind, int out_kind,
                                            const size_t *in_offset, const size_t *out_offset, size_t in_rank,
                                            const size_t *in, size_t in_distance, size_t out_rank, const size_t *out,
                                            size_t out_distance) {
  *description =
      (struct object){{(long)in[in_rank - 1], (long)in_distance, (long)out[out_rank - 1], (long)out_distance}};
  return in_offset || out_offset || in_kind != 2 || out_kind != 3;
}

int rocfft_plan_create(struct object **made, int is_apart, int kind, int precision, size_t rank, const size_t *lengths,
                       size_t batch, const struct object *description) {
  LOG("plan %d %d %d %zu %zu %zu;", is_apart, kind, precision, rank, lengths[0], batch);
  return create(made, *description);
}

int rocfft_execute(const struct object *plan, void **in, void **out, void *info) {
  LOG("strides %ld %ld %ld %ld;", plan->numbers[0], plan->numbers[1], plan->numbers[2], plan->numbers[3]);
  return !*in || !*out || !info;
}

int rocsparse_set_stream(void *handle, void *stream) { return !handle || stream; }
int rocsparse_set_pointer_mode(void *handle, int mode) { return !handle || mode; }
int rocsparse_get_stream(const struct object *handle, long *stream) { return *stream = handle->numbers[0], 0; }
int rocsparse_get_pointer_mode(const struct object *handle, int *mode) { return *mode = (int)handle->numbers[1], 0; }

int rocsparse_create_csr_descr(struct object **made, int64_t rows, int64_t columns, int64_t entries, void *offsets,
                               void *indices, void *values, int offset_type, int index_type, int base, int type) {
  return !offsets || !indices || !values ||
         create(made,
                (struct object){{rows * 100 + columns * 10 + entries, offset_type * 10 + index_type, base, type}});
}

int rocsparse_create_dnvec_descr(struct object **made, int64_t size, void *values, int type) {
  return !values || create(made, (struct object){{size, type}});
}

int rocsparse_spmv(void *handle, int operation, const float *alpha, const struct object *a, const struct object *x,
                   const float *beta, const struct object *y, int compute, int method, int stage, const size_t *size,
                   void *buffer) {
  LOG("spmv %d %g, %ld %ld %ld %ld, %ld %g %ld, %d %d %d;", operation, *alpha, a->numbers[0], a->numbers[1],
      a->numbers[2], a->numbers[3], x->numbers[0], *beta, y->numbers[0], compute, method, stage);
  return !handle || !size || !buffer ? 3 : outcome();
}

int rocsolver_sgetrf(void) { abort(); } // Shows that the library is rocSOLVER.

// It is first asked about its memory, and so logs twice.
int rocsolver_zunmqr(void *handle, int side, int trans, int m, int n, int k, void *a, int lda, void *tau, void *c,
                     int ldc) {
  LOG("zunmqr %d %d %d %d %d %d %d;", side, trans, m, n, k, lda, ldc);
  return !handle || !a || !tau || !c;
}

// The first dimension of Sobol's sequence reverses the bits of the Gray code.
int rocrand_get_direction_vectors32(unsigned **vectors, int set) {
  static unsigned all[20000 * 32];
  for (int i = 0; i < 32; i++) all[i] = 1U << (31 - i);
  return *vectors = all, set != 101;
}

int rocrand_generate_normal(void *generator, float *output, size_t count, float mean, float deviation) {
  LOG("normal %zu %g %g;", count, mean, deviation);
  return !generator || output ? 1 : outcome();
}
