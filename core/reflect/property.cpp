#include <framewalk/property.h>

#include "core/base/text.h"

#include <algorithm>
#include <cmath>

namespace fw {
namespace {

template <class T>
Result<void> expectType(const Value& value, const char* what) {
    return value.as<T>() != nullptr ? Result<void>() : failure(std::string("expected ") + what);
}

std::string rangeText(const PropertyInfo& info) {
    const double most = std::numeric_limits<float>::max();
    if (info.max < most) {
        return " from " + numberText(info.min) + " to " + numberText(info.max);
    }
    return info.min > -most ? " of at least " + numberText(info.min) : " within ±3.4e38";
}

template <class Vector>
Result<void> expectVector(const PropertyInfo& info, const Value& value) {
    const Vector* vector = value.as<Vector>();
    for (int axis = 0; axis < Vector::length(); ++axis) {
        if (vector == nullptr || !((*vector)[axis] >= info.min && (*vector)[axis] <= info.max)) {
            return failure("expected " + std::to_string(Vector::length()) + " numbers" +
                           (vector != nullptr ? rangeText(info) : ""));
        }
    }
    return {};
}

Result<void> expectNumber(const PropertyInfo& info, const Value& value) {
    const bool whole = info.kind == PropertyKind::Integer;
    const double* number = value.as<double>();
    const bool inRange = number != nullptr && *number >= info.min && *number <= info.max;
    if (inRange && (!whole || *number == std::trunc(*number))) {
        return {};
    }
    return failure((whole ? "expected a whole number" : "expected a number") +
                   (number != nullptr && !inRange ? rangeText(info) : ""));
}

Result<void> expectChoice(const PropertyInfo& info, const Value& value) {
    const std::string* name = value.as<std::string>();
    if (name != nullptr && std::ranges::find(info.choices, *name) != info.choices.end()) {
        return {};
    }
    std::string message = "expected one of ";
    for (const std::string& choice : info.choices) {
        message += (&choice == info.choices.data() ? "" : ", ") + inQuotes(choice);
    }
    const std::vector<std::string_view> known(info.choices.begin(), info.choices.end());
    return failure(name != nullptr ? message + didYouMean(*name, known) : message);
}

} // namespace

Result<void> PropertyInfo::validate(const Value& value) const {
    switch (kind) {
    case PropertyKind::Bool:
        return expectType<bool>(value, "true or false");
    case PropertyKind::Number:
    case PropertyKind::Integer:
        return expectNumber(*this, value);
    case PropertyKind::Text:
    case PropertyKind::Code:
        return expectType<std::string>(value, "text");
    case PropertyKind::Choice:
        return expectChoice(*this, value);
    case PropertyKind::Vector:
        return expectVector<DVec3>(*this, value);
    case PropertyKind::Rect:
        return expectVector<DVec4>(*this, value);
    case PropertyKind::Color:
        return expectType<Color>(value, "a colour such as \"#ff8000\"");
    case PropertyKind::Object:
        return expectType<ObjectRef>(value, "an object's id");
    case PropertyKind::Prefab:
        return expectType<PrefabRef>(value, "a prefab's name");
    case PropertyKind::File:
        if (const auto* file = value.as<FilePath>(); file != nullptr && file->path.find('\0') != std::string::npos) {
            return failure("expected a path without a zero character");
        }
        return expectType<FilePath>(value, "a file's path");
    case PropertyKind::Callbacks:
        return expectType<CallbackSet>(value, "a list of callbacks");
    case PropertyKind::Rules:
        return expectType<RuleList>(value, "a list of rules");
    case PropertyKind::Fields:
        break;
    }
    return expectType<Fields>(value, "named values");
}

PropertyBuilder& PropertyBuilder::unit(std::string text) {
    info_.unit = std::move(text);
    return *this;
}

PropertyBuilder& PropertyBuilder::help(std::string text) {
    info_.help = std::move(text);
    return *this;
}

PropertyBuilder& PropertyBuilder::range(double min, double max) {
    info_.max = max;
    return atLeast(min);
}

PropertyBuilder& PropertyBuilder::atLeast(double min) {
    info_.min = min;
    return *this;
}

PropertyBuilder& PropertyBuilder::extensions(std::vector<std::string> list) {
    info_.extensions = std::move(list);
    return *this;
}

PropertyBuilder& PropertyBuilder::code() {
    info_.kind = PropertyKind::Code;
    return *this;
}

PropertyBuilder& PropertyBuilder::fixed() {
    info_.fixed = true;
    return *this;
}

PropertyBuilder& PropertyBuilder::onlyWith(std::string other, std::string choice) {
    info_.needs = std::move(other);
    info_.needsChoice = std::move(choice);
    return *this;
}

} // namespace fw
