#pragma once

#include <framewalk/registry.h>

namespace fw::runtime {

/// Where an object's components lie in its block.
struct Layout {
    struct Part {
        const ComponentType* type;
        std::uint32_t offset;
        bool disabled; ///< It is never made, and counts as freed from the start.
    };

    std::vector<Part> parts;
    std::size_t size = 0;
};

/// The registry's types by index, and after them one that stands for every unknown type.
class TypeTable {
public:
    explicit TypeTable(const Registry& registry);

    [[nodiscard]] const ComponentType& operator[](std::size_t index) const { return *types_[index]; }
    [[nodiscard]] std::size_t size() const { return types_.size(); }
    [[nodiscard]] const ComponentType& of(const Object& object, std::size_t index) const {
        return *types_[detail::ObjectAccess::header(object, index).type];
    }

    /// Refuses an object that no world could hold.
    Result<void> layOut(const SceneObject& object, Layout& layout) const;
    [[nodiscard]] std::size_t blockSize(const Object& object) const;

private:
    const Registry& registry_;
    std::unique_ptr<ComponentType> unknown_;
    std::vector<const ComponentType*> types_;
};

/// Makes the components of `source` at their places in `block`.
void constructComponents(const SceneObject& source, const Layout& layout, std::byte* block);

/// One object of a prefab, ready to be copied.
class Blueprint {
public:
    /// `parent` counts in the prefab's scene order.
    Blueprint(const SceneObject& source, Layout layout, std::uint32_t parent);
    Blueprint(const Blueprint&) = delete;
    Blueprint& operator=(const Blueprint&) = delete;
    ~Blueprint();

    void copyComponentsTo(std::byte* block) const;

    const SceneObject* const source; ///< Valid only in an observed world.
    const Layout layout;
    const Transform transform;
    const std::uint32_t parent;
    const bool enabled;

private:
    [[nodiscard]] std::byte* prototypes() const { return reinterpret_cast<std::byte*>(prototypes_.get()); }

    std::unique_ptr<std::max_align_t[]> prototypes_;
};

} // namespace fw::runtime
