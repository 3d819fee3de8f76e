#pragma once

#include "serialization/json/json_node.h"

#include <array>
#include <unordered_map>
#include <vector>

namespace fw {

/// The latest of each value in two traces. A trace lists only changes, so where they part one may have no record.
class ValueDiff {
public:
    struct Side {
        std::string json; ///< Empty while there is no such value.
        int line = 0;     ///< Of the record that gave it; 0 if none has.
    };
    struct Difference {
        std::string object;
        std::string name; ///< `position` or `Mesh.color`.
        std::optional<std::int64_t> component;
        std::array<Side, 2> sides;
    };

    /// Takes in a `values` or an `object` record of one trace, 0 or 1.
    void add(std::size_t side, const JsonNode& record, int line);
    /// The first that differs among those added since the last call.
    [[nodiscard]] std::optional<Difference> compare();
    /// For an object that both traces have destroyed. All that was added must have been compared.
    void forget(const std::string& object);

private:
    /// By a component's index, a line break and the name.
    using Values = std::unordered_map<std::string, std::array<Side, 2>>;
    using Objects = std::unordered_map<std::string, Values>;

    /// `owner` is the record, or one of its `components`.
    void addValues(std::size_t side, Objects::value_type& object, std::optional<std::int64_t> component,
                   const JsonNode& owner, int line);

    Objects objects_;
    std::vector<std::pair<const Objects::value_type*, const Values::value_type*>> added_;
};

} // namespace fw
