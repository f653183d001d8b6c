// Base64 without its slash, which a program that strips the comments of PTX would take for the start of one.
#include "plugin/llvm/modules.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace {
// NOLINTBEGIN(cert-err58-cpp,bugprone-throwing-static-initialization): LLVM finds options this way.
cl::opt<std::string> save("crosswarp-save", cl::Hidden, cl::desc("Write the module to this file, in place of PTX"));
cl::opt<std::string> load("crosswarp-load", cl::Hidden, cl::desc("Compile the PTX in this file"));
cl::opt<std::string> name("crosswarp-name", cl::Hidden, cl::desc("What messages call that file"));
cl::opt<bool> stops("crosswarp-stop", cl::Hidden, cl::desc("Make no code of the module that is saved or loaded"));
// NOLINTEND(cert-err58-cpp,bugprone-throwing-static-initialization)
} // namespace

ModuleRequest llvm_module_request() {
  return {save.c_str(), load.c_str(), (name.empty() ? load : name).c_str(), stops};
}

char *llvm_encode_module(LLVMModuleRef module, const char *left_out) {
  const std::unique_ptr<Module> copy = CloneModule(*unwrap(module));
  copy->setSourceFileName("");
  for (NamedMDNode &node : make_early_inc_range(copy->named_metadata()))
    if (node.getName().starts_with(left_out)) node.eraseFromParent();
  for (Function &function : *copy)
    for (Instruction &instruction : instructions(function)) instruction.setMetadata("srcloc", nullptr);
  std::string bytes;
  raw_string_ostream out(bytes);
  WriteBitcodeToFile(*copy, out);
  char sum[sizeof(uint64_t)];
  support::endian::write64le(sum, xxh3_64bits(bytes));
  std::string text = encodeBase64(bytes.append(sum, sizeof sum));
  std::replace(text.begin(), text.end(), '/', '-');
  return strdup(text.c_str());
}

LLVMModuleRef llvm_decode_module(LLVMContextRef context, const char *text) {
  std::string plain = text;
  std::replace(plain.begin(), plain.end(), '-', '/');
  std::vector<char> bytes;
  if (errorToBool(decodeBase64(plain, bytes)) || bytes.size() <= sizeof(uint64_t)) return nullptr;
  const StringRef bitcode(bytes.data(), bytes.size() - sizeof(uint64_t));
  if (support::endian::read64le(bitcode.end()) != xxh3_64bits(bitcode)) return nullptr;
  auto module = parseBitcodeFile(MemoryBufferRef(bitcode, ""), *unwrap(context));
  return errorToBool(module.takeError()) ? nullptr : wrap(module->release());
}

void llvm_empty_module(LLVMModuleRef module) {
  unwrap(module)->dropAllReferences();
  for (GlobalValue *global : to_vector(make_pointer_range(unwrap(module)->global_values()))) {
    global->replaceAllUsesWith(PoisonValue::get(global->getType()));
    global->eraseFromParent();
  }
}
