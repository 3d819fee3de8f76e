#pragma once

#include "core/scene/id_index.h"

#include <framewalk/scene.h>

#include <functional>
#include <memory>
#include <set>
#include <unordered_map>

namespace fw::runtime {

/// Where an id was written. Those in a scene are rewritten as its linked instances expand; those in code cannot be.
enum class IdSource : std::uint8_t { Scene, Code };

/// The ids, names and tags of one list's objects, packed, by their place in scene order.
class IdTable {
public:
    IdTable() = default;
    /// `scene` has the prefabs of the list's linked instances.
    IdTable(const ObjectList& objects, std::span<const std::uint32_t> order, const Scene& scene);

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(entries_.size()); }
    [[nodiscard]] std::string_view id(std::uint32_t index) const;
    [[nodiscard]] std::string_view name(std::uint32_t index) const; ///< Empty if it has none of its own.
    [[nodiscard]] std::optional<std::uint16_t> componentWithId(std::uint32_t index, std::string_view id) const;
    /// As its own scene or prefab shows it: its name, or else its id there.
    [[nodiscard]] std::string_view listedName(std::uint32_t index) const;
    [[nodiscard]] std::span<const std::string> tags(std::uint32_t index) const;
    [[nodiscard]] bool isPersistent(std::uint32_t index) const { return persistent_.contains(index); }
    [[nodiscard]] bool isSwitchedOff(std::uint32_t index, std::uint16_t component) const {
        return switchedOff_.contains({index, component});
    }

    [[nodiscard]] std::optional<std::uint32_t> find(std::string_view id) const;
    /// An id from code is first looked for in the linked instances that `from` is part of, from the innermost out.
    [[nodiscard]] std::optional<std::uint32_t> resolve(std::string_view id, std::uint32_t from, IdSource source) const;

    using Accept = std::function<bool(std::uint32_t index)>;
    /// Offers the objects with that `listedName` in scene order, until one is accepted. False if none is.
    bool offerNamed(std::string_view name, const Accept& accept) const;
    /// The same, for those in the linked instances that `from` is part of, from the innermost out.
    bool offerNamedInInstances(std::string_view name, std::uint32_t from, const Accept& accept) const;

private:
    struct Entry {
        std::uint32_t offset;
        std::uint32_t idLength;
        std::uint32_t nameLength;
    };

    struct Names {
        std::unordered_map<std::string_view, std::vector<std::uint32_t>> indexes;
        std::unordered_map<std::uint32_t, std::uint32_t> lastMembers; ///< By instance.
    };

    using RootIds = std::shared_ptr<const std::vector<ObjectId>>;

    [[nodiscard]] std::optional<std::uint32_t> findInInstance(std::string_view id, std::uint32_t root,
                                                              std::uint32_t from) const;
    void addDetails(const SceneObject& object, std::uint32_t index);
    /// Visits the root of each linked instance that the object is part of, from the innermost out, until one gives
    /// true.
    template <class Visit>
    bool anyInstanceAround(std::uint32_t index, const Visit& visit) const;
    [[nodiscard]] const Names& names() const;

    std::string text_;
    std::vector<Entry> entries_;
    IdIndex index_;
    std::unordered_map<std::uint32_t, std::vector<std::pair<std::string, std::uint16_t>>> componentIds_;
    std::unordered_map<std::uint32_t, RootIds> instanceRoots_; ///< By instance: the id of its root in each prefab.
    std::unordered_map<std::uint32_t, std::vector<std::string>> tags_;
    std::set<std::uint32_t> persistent_;
    std::set<std::pair<std::uint32_t, std::uint16_t>> switchedOff_;
    mutable std::unique_ptr<Names> names_; ///< Made when first asked for.
};

} // namespace fw::runtime
