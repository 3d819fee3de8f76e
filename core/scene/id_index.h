#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace fw {

/// Finds a list's entries by id, in about ten bytes an entry, where a standard map takes fifty. It holds only
/// indexes: `idAt` gives the id at an index.
class IdIndex {
public:
    explicit IdIndex(std::size_t capacity = 0) : cells_(std::bit_ceil(capacity * 2 + 1), vacant) {}

    /// False if its id is taken.
    template <class IdAt>
    bool add(std::uint32_t index, const IdAt& idAt) {
        std::uint32_t& cell = cells_[cellOf(idAt(index), idAt)];
        if (cell == vacant) {
            cell = index;
        }
        return cell == index;
    }

    template <class IdAt>
    [[nodiscard]] std::optional<std::uint32_t> find(std::string_view id, const IdAt& idAt) const {
        const std::uint32_t index = cells_[cellOf(id, idAt)];
        return index == vacant ? std::nullopt : std::optional(index);
    }

private:
    static constexpr std::uint32_t vacant = 0xFFFFFFFF;

    template <class IdAt>
    [[nodiscard]] std::size_t cellOf(std::string_view id, const IdAt& idAt) const {
        const std::size_t mask = cells_.size() - 1;
        std::size_t cell = std::hash<std::string_view>{}(id)&mask;
        while (cells_[cell] != vacant && idAt(cells_[cell]) != id) {
            cell = (cell + 1) & mask;
        }
        return cell;
    }

    std::vector<std::uint32_t> cells_;
};

} // namespace fw
