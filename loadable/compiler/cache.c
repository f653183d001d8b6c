// An entry holds its whole key, a stamp of each path that the compile looked at, the answer and a checksum. It gets its
// name only when it is complete, so processes need no lock.
#include "loadable/compiler/cache.h"
#include "toolchains/nvcc/clang.h"
#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { USUAL_LIMIT = 1 << 30, MOST_ENTRIES = 10000 };
static const int64_t SECOND = 1000000000;

// All zeros where there is no file.
typedef struct {
  int64_t size, inode, modified, changed;
} Stamp;

static int64_t nanoseconds(struct timespec time) { return time.tv_sec * SECOND + time.tv_nsec; }

static Stamp stamp_of(const char *path) {
  struct stat status;
  if (stat(path, &status) || S_ISDIR(status.st_mode)) return (Stamp){0};
  return (Stamp){status.st_size, (int64_t)status.st_ino, nanoseconds(status.st_mtim), nanoseconds(status.st_ctim)};
}

// Two keys with one hash only take turns at one entry.
uint64_t hash_of(const char *bytes, size_t size) {
  uint64_t hash = 0xcbf29ce484222325;
  for (size_t i = 0; i < size; i++) hash = (hash ^ (unsigned char)bytes[i]) * 0x100000001b3;
  return hash;
}

static uint64_t size_limit(void) {
  return strtoull(setting("CUDA_CACHE_MAXSIZE", format("%d", USUAL_LIMIT)), NULL, 10);
}

// Code from a folder that another user can write would run with this user's rights.
static int open_private_folder(void) {
  const char *chosen = setting("CUDA_CACHE_PATH", NULL), *caches = setting("XDG_CACHE_HOME", NULL),
             *home = setting("HOME", NULL);
  if (!equals(setting("CUDA_CACHE_DISABLE", "0"), "0") || !(chosen || caches || home)) return -1;
  char *path = chosen ? format("%s/crosswarp", chosen)
                      : format("%s/crosswarp/kernels", caches ? caches : format("%s/.cache", home));
  for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/'))
    *slash = 0, mkdir(path, 0700), *slash = '/';
  mkdir(path, 0700);
  const int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  struct stat status;
  return folder >= 0 && !fstat(folder, &status) && status.st_uid == geteuid() && !(status.st_mode & 077) ? folder : -1;
}

Cache open_cache(const Job *job) {
  Cache cache = {.folder = open_private_folder()};
  clock_gettime(CLOCK_REALTIME_COARSE, &cache.opened);
  if (cache.folder < 0) return cache;
  const Stamp build[] = {stamp_of("/proc/self/exe"), stamp_of(format("%s/bin/clang++", llvm_folder())),
                         stamp_of(format("%s/lib/libcrosswarp.so", job->prefix))};
  add_part(&cache.key, PART_STAMP, build, sizeof build);
  add_text(&cache.key, PART_OPTION, setting("CROSSWARP_OPTIONS", ""));
  add_bytes(&cache.key, job->request.bytes, job->request.size);
  cache.name = format("%016llx", (unsigned long long)hash_of(cache.key.bytes, cache.key.size));
  if (cache.key.lacks_part) cache.folder = -1;
  return cache;
}

static bool is_current(Part part) {
  if (part.size < sizeof(Stamp)) return false;
  const Stamp now = stamp_of(part.bytes + sizeof(Stamp));
  return !memcmp(&now, part.bytes, sizeof now);
}

bool find_answer(const Cache *cache, Message *answer) {
  Message entry = {0};
  const int file = cache->folder < 0 ? -1 : openat(cache->folder, cache->name, O_RDONLY | O_CLOEXEC);
  if (file < 0 || !read_message(&entry, file) || entry.size < sizeof(uint64_t)) return false;
  entry.size -= sizeof(uint64_t);
  const uint64_t sum = hash_of(entry.bytes, entry.size);
  const Part key = find_part(&entry, PART_KEY), kept = find_part(&entry, PART_ANSWER);
  if (memcmp(&sum, entry.bytes + entry.size, sizeof sum) != 0 || !kept.bytes || key.size != cache->key.size ||
      memcmp(key.bytes, cache->key.bytes, key.size) != 0)
    return false;
  for (Part part = {0}; next_part(&entry, &part);)
    if (part.tag == PART_STAMP && !is_current(part)) return false;
  futimens(file, NULL); // The entries that were used longest ago go first.
  add_bytes(answer, kept.bytes, kept.size);
  return true;
}

typedef struct {
  const char *name;
  Stamp stamp;
} Entry;

static int newest_first(const void *left, const void *right) {
  const int64_t one = ((const Entry *)left)->stamp.modified, other = ((const Entry *)right)->stamp.modified;
  return (one < other) - (one > other);
}

// What a killed process has left counts as an entry, and goes in its turn.
static void evict(int folder, uint64_t limit) {
  DIR *listing = fdopendir(folder);
  Message list = {0};
  struct stat status;
  for (const struct dirent *file; listing && (file = readdir(listing));)
    if (!fstatat(folder, file->d_name, &status, AT_SYMLINK_NOFOLLOW) && S_ISREG(status.st_mode))
      add_bytes(&list,
                &(Entry){format("%s", file->d_name), {.size = status.st_size, .modified = nanoseconds(status.st_mtim)}},
                sizeof(Entry));
  Entry *entries = (Entry *)(void *)list.bytes;
  const size_t count = list.size / sizeof(Entry);
  if (count) qsort(entries, count, sizeof(Entry), newest_first);
  uint64_t total = 0;
  for (size_t i = 0; i < count; i++)
    if ((total += (uint64_t)entries[i].stamp.size) > limit || i >= MOST_ENTRIES) unlinkat(folder, entries[i].name, 0);
}

// A file that changed since the compile began, as far as its clock can tell, may not be the one that clang read.
static bool add_stamp(const Cache *cache, Message *entry, const char *path) {
  const Stamp stamp = stamp_of(path);
  Message part = {0};
  add_bytes(&part, &stamp, sizeof stamp), add_bytes(&part, path, strlen(path));
  add_part(entry, PART_STAMP, part.bytes, part.size);
  return stamp.changed + (stamp.changed % SECOND ? 0 : 2 * SECOND) < nanoseconds(cache->opened);
}

void keep_answer(const Cache *cache, const Job *job) {
  if (cache->folder < 0 || job->answer.lacks_part) return;
  Message entry = {0};
  add_part(&entry, PART_KEY, cache->key.bytes, cache->key.size);
  for (size_t i = 0; i < job->lookups.count; i++)
    if (!add_stamp(cache, &entry, job->lookups.items[i])) return;
  add_part(&entry, PART_ANSWER, job->answer.bytes, job->answer.size);
  add_bytes(&entry, &(uint64_t){hash_of(entry.bytes, entry.size)}, sizeof(uint64_t));
  if (entry.lacks_part || entry.size > size_limit()) return;
  const char *partial = format("%s.%d.%ld", cache->name, getpid(), cache->opened.tv_nsec);
  const int file = openat(cache->folder, partial, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (file < 0) return;
  if (!write_bytes(file, entry.bytes, entry.size) || close(file) ||
      renameat(cache->folder, partial, cache->folder, cache->name))
    unlinkat(cache->folder, partial, 0);
  evict(cache->folder, size_limit());
}
