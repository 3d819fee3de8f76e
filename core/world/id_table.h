#pragma once

#include "core/scene/id_index.h"

#include <framewalk/scene.h>

#include <memory>
#include <unordered_map>

namespace fw::runtime {

/// Where an id was written. Those in a scene are rewritten as its linked instances expand; those in code cannot be.
enum class IdSource : std::uint8_t { Scene, Code };

/// The ids and names of one list's objects, packed, by their place in scene order.
class IdTable {
public:
    IdTable() = default;
    /// `scene` has the prefabs of the list's linked instances.
    IdTable(const ObjectList& objects, std::span<const std::uint32_t> order, const Scene& scene);

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(entries_.size()); }
    [[nodiscard]] std::string_view id(std::uint32_t index) const;
    [[nodiscard]] std::string_view name(std::uint32_t index) const; ///< Empty if it has none of its own.
    [[nodiscard]] std::optional<std::uint16_t> componentWithId(std::uint32_t index, std::string_view id) const;

    [[nodiscard]] std::optional<std::uint32_t> find(std::string_view id) const;
    /// An id from code is first looked for in the linked instances that `from` is part of, from the innermost out.
    [[nodiscard]] std::optional<std::uint32_t> resolve(std::string_view id, std::uint32_t from, IdSource source) const;

private:
    struct Entry {
        std::uint32_t offset;
        std::uint32_t idLength;
        std::uint32_t nameLength;
    };

    using RootIds = std::shared_ptr<const std::vector<ObjectId>>;

    [[nodiscard]] std::optional<std::uint32_t> findInInstance(std::string_view id, std::uint32_t root,
                                                              std::uint32_t from) const;

    std::string text_;
    std::vector<Entry> entries_;
    IdIndex index_;
    std::unordered_map<std::uint32_t, std::vector<std::pair<std::string, std::uint16_t>>> componentIds_;
    std::unordered_map<std::uint32_t, RootIds> instanceRoots_; ///< By instance: the id of its root in each prefab.
};

} // namespace fw::runtime
