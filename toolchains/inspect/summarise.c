// Groups and counts the results of a survey, as Markdown and as JSON.
#include "toolchains/inspect/inspect.h"
#include "toolchains/inspect/json.h"
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  const char *source, *label, *gpu;
  bool builds;
  Words lines;
} File;

// A cause of failure or a slow path, where one file first has it.
typedef struct {
  const File *file;
  const char *text, *place, *kernel;
  size_t order, group_size;
} Finding;

typedef struct {
  Finding *items;
  size_t count;
} Findings;

static int compare_numbers(size_t a, size_t b) { return (a > b) - (a < b); }

static int by_name(const void *first, const void *second) {
  const File *a = first, *b = second;
  const int order = strcmp(a->source, b->source);
  return order ? order : strcmp(a->label, b->label);
}

// The largest group comes first.
static int by_group(const void *first, const void *second) {
  const Finding *a = first, *b = second;
  int order = compare_numbers(b->group_size, a->group_size);
  if (!order) order = strcmp(a->text, b->text);
  if (!order) order = by_name(a->file, b->file);
  if (!order) order = strcmp(a->kernel, b->kernel);
  return order ? order : compare_numbers(a->order, b->order);
}

static void *allocate(size_t count, size_t size) {
  void *memory = calloc(count + 1, size);
  if (!memory) die("out of memory");
  return memory;
}

// A target that is built in several configurations counts once, and builds if it does in all of them.
static size_t read_files(File *files, Words paths) {
  size_t count = 0;
  for (size_t i = 0; i < paths.count; i++) {
    const Words lines = read_lines(paths.items[i]), fields = split(lines.count ? lines.items[0] : "", "\t");
    if (fields.count != 5) die("%s is not the result of a survey", paths.items[i]);
    files[i] = (File){fields.items[1], fields.items[2], fields.items[3], equals(fields.items[4], "builds"), lines};
  }
  qsort(files, paths.count, sizeof *files, by_name);
  for (size_t i = 0; i < paths.count; i++) {
    if (!count || by_name(&files[count - 1], &files[i]))
      files[count++] = files[i];
    else
      files[count - 1].builds &= files[i].builds, add_words(&files[count - 1].lines, files[i].lines);
  }
  return count;
}

static Findings gather(const File *files, size_t file_count, const char *kind) {
  size_t count = 0;
  for (size_t i = 0; i < file_count; i++) count += files[i].lines.count;
  Finding *all = allocate(count, sizeof *all);
  count = 0;
  for (const File *file = files; file < files + file_count; file++) {
    for (size_t i = 0; i < file->lines.count; i++) {
      const Words fields = split(file->lines.items[i], "\t");
      if (fields.count >= 3 && equals(fields.items[0], kind))
        all[count++] = (Finding){file, fields.items[1], fields.items[2], fields.count > 3 ? fields.items[3] : "", i, 0};
    }
  }
  qsort(all, count, sizeof *all, by_group);
  Findings kept = {all, 0};
  for (size_t i = 0; i < count; i++) {
    const Finding *last = &all[kept.count - !!kept.count];
    if (!i || last->file != all[i].file || !equals(last->text, all[i].text) || !equals(last->kernel, all[i].kernel))
      all[kept.count++] = all[i];
  }
  for (size_t start = 0, end = 0; start < kept.count; start = end) {
    while (end < kept.count && equals(all[end].text, all[start].text)) end++;
    for (size_t i = start; i < end; i++) all[i].group_size = end - start;
  }
  qsort(all, kept.count, sizeof *all, by_group);
  return kept;
}

// Users' text stays text. An underscore inside a word means nothing to Markdown.
static const char *markdown(const char *text) {
  char *escaped = allocate(strlen(text), 2), *end = escaped;
  for (const char *at = text; *at; at++) {
    const bool is_in_word = at > text && isalnum((unsigned char)at[-1]) && isalnum((unsigned char)at[1]);
    if (strchr("\\`*[]<>&~#|$", *at) || (*at == '_' && !is_in_word)) *end++ = '\\';
    *end++ = *at;
  }
  return escaped;
}

static void print_groups(FILE *out, const char *title, const char *unit, Findings findings) {
  if (findings.count) fprintf(out, "\n## %s\n", title);
  for (const Finding *at = findings.items; at < findings.items + findings.count; at++) {
    if (at == findings.items || !equals(at->text, at[-1].text))
      fprintf(out, "\n### %zu %s%s: %s\n\n", at->group_size, unit, at->group_size == 1 ? "" : "s", markdown(at->text));
    fprintf(out, "- %s%s%s (%s), at %s\n", markdown(at->kernel), *at->kernel ? " in " : "", markdown(at->file->source),
            markdown(at->file->label), markdown(at->place));
  }
}

static void write_groups(const char *key, Findings findings) {
  json_begin_array(key);
  for (const Finding *group = findings.items; group < findings.items + findings.count; group += group->group_size) {
    json_begin_object();
    json_text("cause", group->text);
    json_number("count", group->group_size);
    json_begin_array("places");
    for (const Finding *at = group; at < group + group->group_size; at++) {
      json_begin_object();
      if (*at->kernel) json_text("kernel", at->kernel);
      json_text("source", at->file->source);
      json_text("target", at->file->label);
      json_text("place", at->place);
      json_end_object();
    }
    json_end_array("places");
    json_end_object();
  }
  json_end_array(key);
}

static void write_json(const char *path, const File *files, size_t count, Findings causes, Findings slow_paths) {
  check_written(path, json_open(path));
  json_begin_object();
  json_begin_array("files");
  for (const File *file = files; file < files + count; file++) {
    json_begin_object();
    json_text("source", file->source);
    json_text("target", file->label);
    json_text("gpu", file->gpu);
    json_truth("builds", file->builds);
    json_end_object();
  }
  json_end_array("files");
  write_groups("causes", causes);
  write_groups("slow_paths", slow_paths);
  json_end_object();
  check_written(path, json_close());
}

static void write_markdown(const char *path, const File *files, size_t count, Findings causes, Findings slow_paths) {
  size_t building = 0;
  Words gpus = {0};
  FILE *out = fopen(path, "w");
  if (!out) check_written(path, strerror(errno));
  for (const File *file = files; file < files + count; file++) {
    building += file->builds;
    if (!is_in(file->gpu, gpus.items)) add(&gpus, file->gpu);
  }
  fprintf(out, "# CUDA on AMD\n\n%zu of %zu CUDA files build", building, count);
  for (size_t i = 0; i < gpus.count; i++) fprintf(out, "%s %s", i ? " or" : " for", gpus.items[i]);
  fputs(".\n", out);
  print_groups(out, "Why the others don't", "file", causes);
  print_groups(out, "Slow paths", "kernel", slow_paths);
  if (building) fputs("\n## Files that build\n\n", out);
  for (const File *file = files; file < files + count; file++)
    if (file->builds) fprintf(out, "- %s (%s)\n", markdown(file->source), markdown(file->label));
  if (fclose(out)) check_written(path, strerror(errno));
}

void summarise(Words results, const char *markdown_path, const char *json_path) {
  File *files = allocate(results.count, sizeof *files);
  const size_t count = read_files(files, results);
  const Findings causes = gather(files, count, "cause"), slow_paths = gather(files, count, "slow");
  write_markdown(markdown_path, files, count, causes, slow_paths);
  write_json(json_path, files, count, causes, slow_paths);
}
