// The driver's step: from PTX, what stands in for it, and relocatable objects to AMD's machine code.
#include "gpus/gpus.h"
#include "loadable/compiler/inputs.h"
#include "toolchains/nvcc/clang.h"
#include "toolchains/nvcc/steps.h"

// A link for no GPU is tried for this one, to find its errors.
static const char ANY_GPU[] = "gfx942";

// A machine may have GPUs that we don't know, such as a CPU's own. They get no code.
static Words offload_flags(Job *job) {
  const Part named = find_part(&job->request, PART_GPUS);
  const Words gpus = split(named.bytes ? named.bytes : ANY_GPU, ",");
  Words flags = words_of(LIST(NULL));
  for (size_t i = 0; i < gpus.count; i++) {
    const char *flag = format("--offload-arch=%s", gpus.items[i]);
    if (gpu_named(gpus.items[i]) && (!flags.count || !is_in(flag, flags.items))) add(&flags, flag);
  }
  job->failure = OUTCOME_WRONG_GPU;
  if (!flags.count) die("crosswarp does not know the GPU %s", named.bytes);
  return flags;
}

static Words clang_for(const Job *job, const char *config, Words offload) {
  Words command = clang_with(job->prefix, config);
  add_words(&command, offload);
  ADD(&command, "--cuda-device-only", "-O3", "-fno-crash-diagnostics");
  return command;
}

// See plugin/portable/outline.h.
static const char OUR_CODE[] = ".crosswarp \"";

// With no __HIP__ the prelude is empty.
static Words loader_of(const Job *job, const Input *input, size_t number, Words offload) {
  Words command = clang_for(job, "cuda.cfg", offload);
  ADD(&command, "-U__HIP__", "-nostdinc", "-fverify-intermediate-code", format("-cuid=%zu", number), "-c",
      format("%s/include/crosswarp/loader.h", job->prefix));
  if (*setting("CROSSWARP_OPTIONS", ""))
    add(&command, format("-DCROSSWARP_OPTIONS=%s", setting("CROSSWARP_OPTIONS", "")));
  add_words(&command, plugin_option("load", write_file("input", input->bytes, input->size)));
  add_words(&command, plugin_option("name", input->name));
  // NVIDIA's compiler has run the like of these passes on its PTX, and their time grows with the square of a kernel.
  if (!memmem(input->bytes, input->size, OUR_CODE, strlen(OUR_CODE)))
    ADD(&command, "-Xclang", "-mllvm", "-Xclang", "-amdgpu-scalar-ir-passes=false");
  return command;
}

static void check(const Job *job, const Input *input, Words offload) {
  offload.count = 1;
  Words command = loader_of(job, input, 0, offload);
  add_words(&command, plugin_option("stop", "true"));
  ADD(&command, "-emit-llvm", "--no-gpu-bundle-output", "-o", "/dev/null");
  run_step(command);
}

static const char *relocatable_file(const Job *job, const Input *input, size_t number, Words offload) {
  if (input->kind == INPUT_MACHINE_CODE) die("%s is linked already; build it with -rdc=true, or as PTX", input->name);
  if (input->kind != INPUT_TEXT)
    return write_file(input->kind == INPUT_ARCHIVE ? "input.a" : "input.o", input->bytes, input->size);
  Words command = loader_of(job, input, number, offload);
  const char *object = temporary_file("module.o");
  ADD(&command, "-fgpu-rdc", "--gpu-bundle-output", "-o", object);
  run_step(command);
  return object;
}

// One text alone needs no link, so LLVM optimises it only once.
static Words command_for(const Job *job, const Inputs *inputs, Words offload) {
  if (inputs->count == 1 && inputs->items->kind == INPUT_TEXT) return loader_of(job, inputs->items, 0, offload);
  Words command = clang_for(job, "link.cfg", offload);
  ADD(&command, "-fgpu-rdc", "--hip-link");
  for (size_t i = 0; i < inputs->count; i++) add(&command, relocatable_file(job, &inputs->items[i], i, offload));
  return command;
}

void link_inputs(Job *job) {
  static Inputs inputs;
  llvm_program("clang++");
  read_inputs(job, &inputs);
  bool checks_only = find_part(&job->request, PART_CHECK_ONLY).bytes;
  if (!inputs.count && !checks_only) die("the link has no device code");
  const Words offload = offload_flags(job);
  job->failure = OUTCOME_ERRORS;
  // Objects may lack code for the GPU that would stand in.
  for (size_t i = 0; i < inputs.count; i++)
    checks_only |= inputs.items[i].kind != INPUT_TEXT && !find_part(&job->request, PART_GPUS).bytes;
  for (size_t i = 0; i < inputs.count && checks_only; i++)
    if (inputs.items[i].kind == INPUT_TEXT) check(job, &inputs.items[i], offload);
  if (checks_only) return;
  if (inputs.count == 1 && inputs.items->kind == INPUT_MACHINE_CODE) {
    add_part(&job->answer, PART_CUBIN, inputs.items->bytes, inputs.items->size);
    return;
  }
  Words command = command_for(job, &inputs, offload);
  const char *output = temporary_file("code");
  ADD(&command, offload.count == 1 ? "--no-gpu-bundle-output" : "--gpu-bundle-output", "-o", output);
  run_step(command);
  const Message code = read_file(output);
  add_part(&job->answer, PART_CUBIN, code.bytes, code.size);
}
