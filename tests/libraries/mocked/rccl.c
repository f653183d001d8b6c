// A mock of RCCL, for two ranks of one process and for floats. It is written from RCCL's numbers, with none of our
// headers. Calls wait for the end of their group, and then run on the host.
#include <stdlib.h>
#include <string.h>

int hipGetDevice(int *device), hipStreamSynchronize(void *stream),
    hipMemcpy(void *to, const void *from, size_t size, int kind);

enum {
  RANKS = 2,
  MOST = 16,
  FLOAT = 7,
  SUM = 0,
  AVERAGE = 4,
  WEIGHTED = 5,
  INVALID_ARGUMENT = 4,
  ANY_DIRECTION = 4,
  EVERYONE = -1
};

struct comm {
  int count, rank, device;
  float weight;
};

struct id {
  char text[128];
};

struct config {
  size_t size;
  unsigned magic;
};

// What a rank gives, and which part of the ranks' sum or of their joined gifts it takes.
static struct part {
  float given[MOST], *taken;
  size_t size, first, count;
  int is_sum;
} parts[RANKS];
static const char *complaint = "";

static int make(struct comm **made, int count, int rank, int device) {
  *made = malloc(sizeof **made);
  **made = (struct comm){count, rank, device, 1};
  return 0;
}

static int give(const struct comm *comm, const void *from, size_t count, int type, int operation, void *stream) {
  struct part *part = &parts[comm->rank];
  if (type != FLOAT || hipStreamSynchronize(stream) ||
      hipMemcpy(part->given, from, count * sizeof(float), ANY_DIRECTION))
    abort();
  for (size_t i = 0; i < count; i++)
    part->given[i] *= operation == WEIGHTED ? comm->weight : operation == AVERAGE ? 1.f / RANKS : 1;
  part->size = count;
  return 0;
}

static int take(const struct comm *comm, void *to, int is_sum, size_t first, size_t count) {
  struct part *part = &parts[comm->rank];
  part->taken = to, part->is_sum = is_sum, part->first = first, part->count = count;
  return 0;
}

int ncclGroupStart(void) { return memset(parts, 0, sizeof parts), 0; }

int ncclGroupEnd(void) {
  for (const struct part *part = parts; part < parts + RANKS; part++) {
    float all[RANKS * MOST] = {0};
    for (size_t rank = 0; rank < RANKS; rank++)
      for (size_t i = 0; i < part->size; i++) all[i + (part->is_sum ? 0 : rank * part->size)] += parts[rank].given[i];
    if (part->count && hipMemcpy(part->taken, all + part->first, part->count * sizeof(float), ANY_DIRECTION)) abort();
  }
  return 0;
}

int ncclReduce(const void *from, void *to, size_t count, int type, int operation, int root, struct comm *comm,
               void *stream) {
  return give(comm, from, count, type, operation, stream) ||
         take(comm, to, 1, 0, root == EVERYONE || root == comm->rank ? count : 0);
}

int ncclAllReduce(const void *from, void *to, size_t count, int type, int operation, struct comm *comm, void *stream) {
  return ncclReduce(from, to, count, type, operation, EVERYONE, comm, stream);
}

int ncclReduceScatter(const void *from, void *to, size_t count, int type, int operation, struct comm *comm,
                      void *stream) {
  return give(comm, from, RANKS * count, type, operation, stream) ||
         take(comm, to, 1, (size_t)comm->rank * count, count);
}

int ncclAllGather(const void *from, void *to, size_t count, int type, struct comm *comm, void *stream) {
  return give(comm, from, count, type, SUM, stream) || take(comm, to, 0, 0, RANKS * count);
}

int ncclSend(const void *from, size_t count, int type, int peer, struct comm *comm, void *stream) {
  return peer == comm->rank || give(comm, from, count, type, SUM, stream);
}

int ncclRecv(void *to, size_t count, int type, int peer, struct comm *comm, void *stream) {
  return type != FLOAT || !stream || take(comm, to, 0, (size_t)peer * count, count);
}

int ncclBroadcast(const void *from, void *to, size_t count, int type, int root, struct comm *comm, void *stream) {
  return give(comm, from, count, type, SUM, stream) || ncclRecv(to, count, type, root, comm, stream);
}

int ncclBcast(void *buffer, size_t count, int type, int root, struct comm *comm, void *stream) {
  return ncclBroadcast(buffer, buffer, count, type, root, comm, stream);
}

int ncclRedOpCreatePreMulSum(int *made, const float *weight, int type, int is_on_host, struct comm *comm) {
  return *made = WEIGHTED, comm->weight = *weight, type != FLOAT || is_on_host != 1;
}

int ncclRedOpDestroy(int operation, struct comm *comm) { return comm->weight = 1, operation != WEIGHTED; }

int ncclGetUniqueId(struct id *id) { return *id = (struct id){{[127] = 1}}, 0; }

int ncclCommInitRank(struct comm **made, int count, struct id id, int rank) {
  int device = 0;
  return id.text[127] != 1 || hipGetDevice(&device) || make(made, count, rank, device);
}

int ncclCommInitRankConfig(struct comm **made, int count, struct id id, int rank, const struct config *config) {
  return config->magic != 0xcafebeef || ncclCommInitRank(made, count, id, rank);
}

int ncclCommInitAll(struct comm **made, int count, const int *devices) {
  for (int rank = 0; rank < count; rank++) make(made + rank, count, rank, devices ? devices[rank] : rank);
  return 0;
}

// The keys are taken to count from one.
int ncclCommSplit(struct comm *comm, int color, int key, struct comm **made, const struct config *config) {
  return color || config || make(made, comm->count, key - 1, comm->device);
}

int ncclCommCount(struct comm *comm, int *count) {
  return count ? (*count = comm->count, 0) : (complaint = "no count", INVALID_ARGUMENT);
}
int ncclCommUserRank(struct comm *comm, int *rank) { return *rank = comm->rank, 0; }
int ncclCommCuDevice(struct comm *comm, int *device) { return *device = comm->device, 0; }
int ncclCommGetAsyncError(struct comm *comm, int *error) { return *error = 0, !comm; }
int ncclCommRegister(struct comm *comm, void *buffer, size_t size, void **made) {
  return *made = comm, !buffer || !size;
}
int ncclCommDeregister(struct comm *comm, void *registration) { return comm != registration; }
int ncclCommFinalize(struct comm *comm) { return !comm; }
int ncclCommDestroy(struct comm *comm) { return free(comm), 0; }
int ncclCommAbort(struct comm *comm) { return ncclCommDestroy(comm); }
const char *ncclGetLastError(const struct comm *comm) { return comm ? complaint : ""; }
