// A mock of hipBLASLt. Like the real one it multiplies by columns only, and wants C and an epilogue's arrays.
// It applies a bias and ReLU, and logs the other epilogues in place of the product.
#include "mock.h"

enum { TRANSA, TRANSB, EPILOGUE, BIAS, BIAS_TYPE, A_SCALE, B_SCALE, AUX = 10, AUX_LD, AUX_STRIDE, ATTRIBUTES };
enum { BATCH_COUNT, BATCH_STRIDE, MAX_WORKSPACE = 1 };
enum { PLAIN = 1, RELU = 2, WITH_BIAS = 4, WITH_AUX = 128, ALGORITHM = 77 };

struct descriptor {
  int type;
  int64_t rows, columns, step, attributes[ATTRIBUTES];
};

struct result {
  struct {
    uint8_t data[16];
    size_t most_workspace;
  } algorithm;
  size_t workspace;
  int state;
  float waves;
  int reserved[4];
};

static int create(struct descriptor **made, struct descriptor value) {
  *made = make(sizeof value);
  **made = value;
  return 0;
}

static int set(struct descriptor *descriptor, int attribute, const void *value, size_t size, size_t expected) {
  if (attribute >= ATTRIBUTES || size != expected) return INVALID_VALUE;
  descriptor->attributes[attribute] = 0;
  memcpy(&descriptor->attributes[attribute], value, size);
  return 0;
}

int hipblasLtCreate(struct descriptor **made) { return create(made, (struct descriptor){0}); }
int hipblasLtMatmulPreferenceCreate(struct descriptor **made) { return create(made, (struct descriptor){0}); }
int hipblasLtDestroy(void *handle) { return unmake(handle); }
int hipblasLtMatmulPreferenceDestroy(void *preference) { return unmake(preference); }
int hipblasLtMatrixLayoutDestroy(void *layout) { return unmake(layout); }
int hipblasLtMatmulDescDestroy(void *matmul) { return unmake(matmul); }

int hipblasLtMatrixLayoutCreate(struct descriptor **made, int type, int64_t rows, int64_t columns, int64_t step) {
  return create(made, (struct descriptor){type, rows, columns, step, {[BATCH_COUNT] = 1}});
}

int hipblasLtMatmulDescCreate(struct descriptor **made, int compute, int scale) {
  if (!((compute == 2 || compute == 6) && scale == R_32F) && !(compute == 7 && scale == R_64F)) return INVALID_VALUE;
  return create(made, (struct descriptor){.type = scale, .attributes = {OP_N, OP_N, PLAIN}});
}

int hipblasLtMatrixLayoutSetAttribute(struct descriptor *layout, int attribute, const void *value, size_t size) {
  return attribute > BATCH_STRIDE ? INVALID_VALUE : set(layout, attribute, value, size, attribute ? 8 : 4);
}

int hipblasLtMatmulDescSetAttribute(struct descriptor *matmul, int attribute, const void *value, size_t size) {
  return set(matmul, attribute, value, size, attribute <= EPILOGUE || attribute == BIAS_TYPE ? 4 : 8);
}

int hipblasLtMatmulPreferenceSetAttribute(struct descriptor *preference, int attribute, const void *value,
                                          size_t size) {
  return set(preference, attribute, value, size, 8);
}

// Has two algorithms, and none for doubles.
int hipblasLtMatmulAlgoGetHeuristic(void *handle, struct descriptor *matmul, struct descriptor *a, void *b, void *c,
                                    void *d, struct descriptor *preference, int wanted, struct result *results,
                                    int *count) {
  (void)handle, (void)b, (void)c, (void)d;
  if (matmul->attributes[EPILOGUE] & WITH_AUX && !matmul->attributes[AUX]) return INVALID_VALUE;
  const size_t workspace = (size_t)preference->attributes[MAX_WORKSPACE];
  for (*count = 0; a->type != R_64F && *count < wanted && *count < 2; ++*count)
    results[*count] = (struct result){{{ALGORITHM, [15] = (uint8_t)*count}, workspace}, workspace / 2, 0, 1, {0}};
  return 0;
}

static struct matrix member(const void *array, const struct descriptor *layout, int index) {
  return download(array, index * layout->attributes[BATCH_STRIDE], layout->type, layout->rows, layout->columns,
                  layout->step);
}

int hipblasLtMatmul(void *handle, struct descriptor *matmul, const void *alpha, const void *a,
                    struct descriptor *a_layout, const void *b, struct descriptor *b_layout, const void *beta,
                    const void *c, struct descriptor *c_layout, void *d, struct descriptor *d_layout,
                    const struct result *chosen, void *workspace, size_t size, void *stream) {
  const int64_t *attributes = matmul->attributes, epilogue = attributes[EPILOGUE];
  if (!handle || !c || chosen->algorithm.data[0] != ALGORITHM || (size && !workspace)) return INVALID_VALUE;
  if (epilogue > (RELU | WITH_BIAS) || attributes[A_SCALE]) {
    LOG("epilogue %ld, bias %ld of type %ld, aux %ld %ld %ld, scales %ld %ld, algorithm %d in %zu;", epilogue,
        attributes[BIAS], attributes[BIAS_TYPE], attributes[AUX], attributes[AUX_LD], attributes[AUX_STRIDE],
        attributes[A_SCALE], attributes[B_SCALE], chosen->algorithm.data[15], chosen->algorithm.most_workspace);
    return outcome();
  }
  hipStreamSynchronize(stream);
  struct matrix bias = {0};
  const void *bias_array;
  memcpy((void *)&bias_array, &attributes[BIAS], sizeof bias_array);
  if (epilogue & WITH_BIAS) bias = download(bias_array, 0, (int)attributes[BIAS_TYPE], d_layout->rows, 1, 0);
  for (int i = 0; i < a_layout->attributes[BATCH_COUNT]; i++)
    multiply(read_element(alpha, matmul->type, 0), (int)attributes[TRANSA], member(a, a_layout, i),
             (int)attributes[TRANSB], member(b, b_layout, i), read_element(beta, matmul->type, 0),
             member(c, c_layout, i), member(d, d_layout, i), bias.host ? &bias : NULL, epilogue & RELU ? 0 : -INFINITY);
  free(bias.host);
  return outcome();
}
