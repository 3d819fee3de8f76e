#pragma once

#include <framewalk/component.h>

namespace fw {

/// The property of that name, if a running world may give it that value.
[[nodiscard]] Result<const PropertyInfo*> checkPropertyChange(const ComponentType& type, std::string_view name,
                                                              const Value& value);
[[nodiscard]] Result<const PropertyInfo*> findPropertyOf(const ComponentType& type, std::string_view name);

/// A file holds a colour, a path and more as texts and lists. This gives them the property's type, and leaves what does
/// not fit as it is.
[[nodiscard]] Value asPropertyValue(const ComponentType& type, std::string_view name, const Value& given);

} // namespace fw
