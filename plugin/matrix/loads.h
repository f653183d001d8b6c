// Loads a tile straight into any layout: each lane reads the words that it is to hold.
#pragma once
#include "plugin/matrix/origins.h"

// Gives what an address or a stride is in other lanes, and leaves the builder at `before`.
typedef struct LaneReader LaneReader;
struct LaneReader {
  Value (*read)(LaneReader *reader, Value value, const LaneTable *sources, Value before);
};

// An ordinary load of shared memory, which any lane can make in another's place.
bool is_plain_load(Value load);
// If all the words come from like loads of one block, and memory stays as it is between them: the last. Else NULL.
Value last_load_of(const Origins *words);
// `words` are in the layout `from`, and the new loads go before the last of theirs. Returns false, and builds nothing,
// if there is none or their addresses follow no simple rule.
bool build_loads(Unit *unit, LaneReader *reader, const Origins *words, const Layout *from, const Layout *to,
                 Words *loaded);
