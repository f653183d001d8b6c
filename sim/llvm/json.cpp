// LLVM's objects have no order, so records are written in that of the figures.
#include "sim/llvm/json.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace {
json::Object *holder_of(json::Object &record, const Figure &figure) {
  return figure.group ? record.try_emplace(figure.group, json::Object()).first->second.getAsObject() : &record;
}

bool merge(json::Object &record, const Figure &figure) {
  json::Object *holder = holder_of(record, figure);
  if (!holder) return false;
  const auto [entry, is_new] = holder->try_emplace(figure.key, figure.value);
  const std::optional<uint64_t> earlier = entry->second.getAsUINT64();
  if (earlier && !is_new)
    entry->second = figure.merge == MERGE_SUM       ? *earlier + figure.value
                    : figure.merge == MERGE_LARGEST ? std::max(*earlier, figure.value)
                                                    : std::min(*earlier, figure.value);
  return earlier.has_value();
}

void write_record(json::OStream &out, json::Object &record, ArrayRef<Figure> figures) {
  out.attribute("name", record["name"]);
  out.attribute("symbol", record["symbol"]);
  while (!figures.empty()) {
    const StringRef group = figures.front().group;
    const ArrayRef<Figure> run = figures.take_while([&](const Figure &figure) { return group == figure.group; });
    json::Object *holder = holder_of(record, run.front());
    const auto write_run = [&] {
      for (const Figure &figure : run) out.attribute(figure.key, holder ? (*holder)[figure.key] : nullptr);
    };
    group.empty() ? write_run() : out.attributeObject(group, write_run);
    figures = figures.drop_front(run.size());
  }
}

std::string as_utf8(StringRef text) { return json::isUTF8(text) ? text.str() : json::fixUTF8(text); }

json::Object *find_record(json::Array &records, const std::string &name, const std::string &symbol) {
  json::Object *found = nullptr;
  for (json::Value &record : records) {
    if (!record.getAsObject()) return nullptr;
    if (record.getAsObject()->getString("symbol") == StringRef(symbol)) found = record.getAsObject();
  }
  if (!found) records.emplace_back(json::Object{{"name", name}, {"symbol", symbol}});
  return found ? found : records.back().getAsObject();
}
} // namespace

char *merge_json_record(const char *text, const char *name, const char *symbol, const Figure *figures, size_t count) {
  std::optional<json::Value> file = expectedToOptional(json::parse(*text ? text : R"({"kernels": []})"));
  json::Array *records = file && file->getAsObject() ? file->getAsObject()->getArray("kernels") : nullptr;
  json::Object *own = records ? find_record(*records, as_utf8(name), as_utf8(symbol)) : nullptr;
  const ArrayRef<Figure> all(figures, count);
  if (!own || !all_of(all, [own](const Figure &figure) { return merge(*own, figure); })) return nullptr;
  std::string merged;
  raw_string_ostream stream(merged);
  json::OStream out(stream, 1);
  out.object([&] {
    out.attributeArray("kernels", [&] {
      for (json::Value &record : *records) out.object([&] { write_record(out, *record.getAsObject(), all); });
    });
  });
  return strdup((merged + '\n').c_str());
}
