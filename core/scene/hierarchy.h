#pragma once

#include <framewalk/scene.h>

namespace fw {

/// The tree that a flat list describes, as indexes into that list.
struct Hierarchy {
    static constexpr std::uint32_t none = 0xFFFFFFFF;

    std::vector<std::uint32_t> order;  ///< Scene order: depth first, siblings as listed.
    std::vector<std::uint32_t> parent; ///< By list index.
};

struct HierarchyFault {
    enum class Kind : std::uint8_t { DuplicateId, MissingParent, Cycle, TooDeep };

    Kind kind;
    std::uint32_t index; ///< The object at fault; of two with one id, the later.
    std::string message; ///< Names the ids.
};

/// Never recurses. Gives the first fault of a list that is no tree.
[[nodiscard]] std::variant<Hierarchy, HierarchyFault> buildHierarchy(const ObjectList& objects);

} // namespace fw
