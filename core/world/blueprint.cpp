#include "core/world/blueprint.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/base/transform_math.h"

#include <algorithm>

namespace fw::runtime {
namespace {

struct UnknownComponent {};

constexpr std::size_t maxBlockBytes = std::size_t{1} << 24U; ///< What a component's header can address.

std::size_t alignedUp(std::size_t size, std::size_t alignment) {
    return (size + alignment - 1) & ~(alignment - 1);
}

} // namespace

TypeTable::TypeTable(const Registry& registry) : registry_(registry), unknown_(std::make_unique<ComponentType>()) {
    for (const ComponentType& type : registry.types()) {
        types_.push_back(&type);
    }
    unknown_->name = "Unknown";
    unknown_->index = static_cast<std::uint16_t>(types_.size());
    unknown_->ops = detail::opsOf<UnknownComponent>();
    types_.push_back(unknown_.get());
}

Result<void> TypeTable::layOut(const SceneObject& object, Layout& layout) const {
    const auto refuse = [&](const std::string& cause) { return failure(inQuotes(object.id) + " " + cause); };
    if (!fitsFloat(object.transform)) {
        return refuse("has a transform that is not finite");
    }
    if (object.components.size() > limits::componentsPerObject) {
        return refuse("is past the limit of " + countText(limits::componentsPerObject) + " components");
    }
    layout.parts.clear();
    std::size_t end = detail::ObjectAccess::headerOffset + object.components.size() * sizeof(detail::ComponentHeader);
    for (const ComponentData& data : object.components) {
        const ComponentType* type = registry_.find(data.type);
        type = type != nullptr ? type : unknown_.get();
        if (type->single && std::ranges::find(layout.parts, type, &Layout::Part::type) != layout.parts.end()) {
            return refuse("has more than one " + type->name);
        }
        const std::size_t offset = alignedUp(end, type->ops.alignment);
        end = offset + type->ops.size;
        if (end >= maxBlockBytes) {
            return refuse("is past the limit of 16 MiB of components");
        }
        layout.parts.push_back({type, static_cast<std::uint32_t>(offset), data.disabled});
    }
    layout.size = alignedUp(std::max(end, sizeof(Object)), alignof(std::max_align_t));
    return {};
}

std::size_t TypeTable::blockSize(const Object& object) const {
    std::size_t end = sizeof(Object);
    if (const std::size_t count = object.componentCount(); count > 0) {
        end = detail::ObjectAccess::header(object, count - 1).offset + of(object, count - 1).ops.size;
    }
    return alignedUp(end, alignof(std::max_align_t));
}

void constructComponents(const SceneObject& source, const Layout& layout, std::byte* block) {
    for (std::size_t index = 0; index < layout.parts.size(); ++index) {
        if (const auto [type, offset, disabled] = layout.parts[index]; !disabled) {
            type->ops.construct(block + offset);
            type->apply(source.components[index], block + offset);
        }
    }
}

Blueprint::Blueprint(const SceneObject& source, Layout layout, std::uint32_t parent)
    : source(&source), layout(std::move(layout)), transform(narrowed(source.transform)), parent(parent),
      enabled(source.enabled),
      prototypes_(std::make_unique<std::max_align_t[]>(this->layout.size / sizeof(std::max_align_t) + 1)) {
    constructComponents(source, this->layout, prototypes());
}

Blueprint::~Blueprint() {
    for (const auto& [type, offset, disabled] : layout.parts) {
        if (!disabled) {
            type->ops.destruct(prototypes() + offset);
        }
    }
}

void Blueprint::copyComponentsTo(std::byte* block) const {
    for (const auto& [type, offset, disabled] : layout.parts) {
        if (!disabled) {
            type->ops.copy(block + offset, prototypes() + offset);
        }
    }
}

} // namespace fw::runtime
