// This reader takes any bytes. LLVM's other one, which builds a document, crashes on some.
#include "sim/llvm/message_pack.h"
#include "llvm/BinaryFormat/MsgPackReader.h"

using namespace llvm;

struct PackReader {
  msgpack::Reader reader;
};

PackReader *pack_open(const void *bytes, size_t size) {
  return new PackReader{msgpack::Reader(StringRef(static_cast<const char *>(bytes), size))};
}

void pack_close(PackReader *reader) { delete reader; }

bool pack_read(PackReader *reader, PackItem *item) {
  msgpack::Object object;
  if (!expectedToOptional(reader->reader.read(object)).value_or(false)) return false;
  switch (object.Kind) {
  case msgpack::Type::UInt: *item = {PACK_NUMBER, object.UInt, nullptr}; break;
  case msgpack::Type::String: *item = {PACK_STRING, object.Raw.size(), object.Raw.data()}; break;
  case msgpack::Type::Array: *item = {PACK_ARRAY, object.Length, nullptr}; break;
  case msgpack::Type::Map: *item = {PACK_MAP, object.Length, nullptr}; break;
  default: *item = {PACK_OTHER, 0, nullptr};
  }
  return true;
}
