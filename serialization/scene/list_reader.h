#pragma once

#include "serialization/json/json_document.h"
#include "serialization/json/number_spellings.h"
#include "serialization/json/value_reader.h"

namespace fw {

/// Where the objects of a list were read from. For the position of one of an object's fields, `reread` it.
struct ListOrigin {
    const TextSource* source = nullptr;
    std::vector<std::uint32_t> offsets; ///< By index in the list. `limits::sceneFileBytes` keeps them small enough.

    /// Valid until `scratch` is next used.
    [[nodiscard]] const JsonNode& reread(std::size_t index, JsonDocument& scratch) const;
};

/// Reads the scene's or a prefab's objects, one at a time.
class ListReader {
public:
    ListReader(const ValueReader& in, const Registry& registry, ObjectList& objects, ListOrigin& origin);

    void reserve(std::size_t count);
    void add(const JsonNode& node);
    /// Generates missing ids, and sorts the list into scene order. Duplicate ids, missing parents and cycles are
    /// reported and then repaired, so that further checks can run.
    void finish();
    /// As `finish`, for a prefab whose list stands at `offset`.
    void finishPrefab(std::size_t offset);

private:
    void generateMissingIds();
    void reportIdFaults();
    void reorder(std::vector<std::uint32_t> order);
    [[nodiscard]] std::size_t offsetOf(std::size_t index, std::string_view field);

    ValueReader in_;
    const Registry& registry_;
    ObjectList& objects_;
    ListOrigin& origin_;
    SpellingCollector spellings_;
    JsonDocument scratch_;
};

} // namespace fw
