// An adapter for builds that need a program named nvcc. It only translates, and runs clang and the host compiler.
#include "toolchains/nvcc/compile.h"
#include "toolchains/nvcc/dependencies.h"
#include "toolchains/nvcc/facts.h"
#include "toolchains/nvcc/link.h"
#include "toolchains/nvcc/quoting.h"
#include "toolchains/nvcc/steps.h"
#include <stdio.h>
#include <stdlib.h>

// Build systems know nvcc by the start of the first line, and take its release from the fourth.
static void print_version(const Toolkit *toolkit) {
  printf("nvcc: NVIDIA (R) Cuda compiler driver's options, translated by crosswarp\n"
         "This adapter runs clang %d, and makes code for AMD GPUs.\n"
         "It is no product of that company.\n",
         LLVM_VERSION);
  printf("Cuda compilation tools, release %1$d.%2$d, V%1$d.%2$d.0\nBuild cuda_%1$d.%2$d.r%1$d.%2$d/crosswarp\n",
         toolkit->major, toolkit->minor);
}

static void print_help(void) {
  puts("Usage: nvcc [options] <inputfile>\n\n"
       "crosswarp's adapter takes nvcc's options, and runs clang for the AMD GPUs in CROSSWARP_GPUS (" DEFAULT_GPUS
       ").\n"
       "--dryrun prints the commands. docs/toolkit.md and docs/nvcc-options.md list the options.");
}

static void list_architectures(const char *prefix) {
  for (List number = split(PORTABLE_ARCHS, " ").items; *number; number++) printf("%s_%s\n", prefix, *number);
}

// CMake reads these, and the default architecture, from the output of -v.
static void show_settings(const Toolkit *toolkit) {
  Words includes = {0};
  for (List folder = toolkit->include_folders.items; *folder; folder++) add(&includes, format("-I%s", *folder));
  show(format("TOP=%s", toolkit->top));
  show(format("NVVMIR_LIBRARY_DIR=%s/nvvm/libdevice", toolkit->top));
  show(format("INCLUDES=%s", quoted(includes)));
  show(format("LIBRARIES=%s", quoted(toolkit_folder_flags(toolkit))));
  show("DEFAULTS=-arch compute_80");
}

static const char *output_or(const Request *request, const char *name) {
  return request->output ? request->output : in_output_folder(request, name);
}

static void compile_each(const Request *request, const Toolkit *toolkit) {
  static const char *const SUFFIXES[PHASE_HELP] = {
      [PHASE_OBJECT] = ".o", [PHASE_FATBIN] = ".fatbin", [PHASE_CUBIN] = ".cubin", [PHASE_PTX] = ".ptx"};
  const char *suffix = SUFFIXES[request->phase];
  Words sources = {0};
  for (List input = request->inputs.items; *input; input++)
    if (language_of(request, *input)) add(&sources, *input);
  const char *named = request->phase == PHASE_SYNTAX ? NULL : request->output;
  if (sources.count > 1 && named) die("-o names one file, and there are %zu sources", sources.count);
  for (size_t i = 0; i < sources.count; i++)
    compile(request, toolkit, sources.items[i], suffix ? output_or(request, renamed(sources.items[i], suffix)) : named);
}

static Words make_objects(const Request *request, const Toolkit *toolkit) {
  Words objects = {0};
  for (List input = request->inputs.items; input && *input; input++) {
    add(&objects, language_of(request, *input) ? temporary_file(renamed(*input, ".o")) : *input);
    if (language_of(request, *input)) compile(request, toolkit, *input, objects.items[objects.count - 1]);
  }
  return objects;
}

static void run_program(const Request *request, const char *program) {
  Words command = words_of(LIST(strchr(program, '/') ? program : format("./%s", program), NULL));
  add_words(&command, request->run_arguments);
  run_step(command);
}

static void link_and_run(const Request *request, const Toolkit *toolkit, Words objects) {
  link_program(request, toolkit, objects, output_or(request, "a.out"));
  if (request->phase == PHASE_RUN) run_program(request, output_or(request, "a.out"));
}

static void build(Request *request, const Toolkit *toolkit) {
  if (!request->inputs.count && (request->phase >= PHASE_OBJECT || !request->libraries.count))
    die("there is no input file");
  begin_steps(request->manner);
  show_settings(toolkit);
  request->is_relocatable |= request->phase == PHASE_DEVICE_LINK;
  if (request->phase == PHASE_DEPENDENCIES)
    list_dependencies(request, toolkit);
  else if (request->phase >= PHASE_OBJECT)
    compile_each(request, toolkit);
  else if (request->phase == PHASE_DEVICE_LINK)
    link_device_code(request, toolkit, make_objects(request, toolkit), output_or(request, "a_dlink.o"));
  else if (request->phase == PHASE_LIBRARY)
    archive(request, make_objects(request, toolkit), output_or(request, "a.a"));
  else if (request->phase == PHASE_RUN && request->inputs.count == 1 && ends_with(request->inputs.items[0], ".exe"))
    run_program(request, request->inputs.items[0]);
  else
    link_and_run(request, toolkit, make_objects(request, toolkit));
}

static Words flags_in(const char *variable) {
  const char *flags = getenv(variable);
  return split_words(flags ? flags : "");
}

int main(int argc, char **argv) {
  Words arguments = flags_in("NVCC_PREPEND_FLAGS");
  if (argc) add_list(&arguments, (List)argv + 1);
  add_words(&arguments, flags_in("NVCC_APPEND_FLAGS"));
  Request request = parse_request(arguments);
  const Toolkit toolkit = find_toolkit();
  switch (request.phase) {
  case PHASE_HELP: print_help(); break;
  case PHASE_VERSION: print_version(&toolkit); break;
  case PHASE_LIST_ARCHS: list_architectures("compute"); break;
  case PHASE_LIST_CODES: list_architectures("sm"); break;
  default: build(&request, &toolkit);
  }
  return 0;
}
