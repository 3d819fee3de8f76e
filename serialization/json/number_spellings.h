#pragma once

#include "serialization/json/json_node.h"

#include <framewalk/scene.h>

namespace fw {

/// A hash of the keys and indexes that lead to a value. A spelling is used only for an equal number, so a
/// collision cannot change a value.
struct JsonPath {
    std::uint64_t hash = 0;

    [[nodiscard]] JsonPath member(std::string_view key) const;
    [[nodiscard]] JsonPath element(std::size_t index) const;
    bool operator==(const JsonPath&) const = default;
};

struct NumberSpellings::Table {
    struct Entry {
        JsonPath path;
        std::string text;
        bool operator==(const Entry&) const = default;
    };
    std::vector<Entry> entries; ///< Sorted by hash.

    /// Null unless the number at `path` was spelt unusually and still has that value.
    [[nodiscard]] const std::string* find(JsonPath path, double number) const;
};

/// Notes the numbers whose spelling a writer would not arrive at by itself, such as `1.50`.
class SpellingCollector {
public:
    /// Paths start at `root`. Its member `skipped` is left out.
    [[nodiscard]] NumberSpellings collect(const JsonNode& root, std::string_view skipped = {});

private:
    void visit(const JsonNode& node, JsonPath path);

    NumberSpellings::Table found_;
    NumberSpellings latest_; ///< Shared by a run of like objects.
};

} // namespace fw
