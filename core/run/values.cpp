#include "core/run/values.h"

#include <cmath>

namespace fw {
namespace {

bool sameNumber(double left, double right) {
    return left == right || (std::isnan(left) && std::isnan(right));
}

} // namespace

bool sameValue(const Value& left, const Value& right) {
    if (left.data.index() != right.data.index()) {
        return false;
    }
    if (const auto* number = left.as<double>()) {
        return sameNumber(*number, *right.as<double>()) && left.largeInteger() == right.largeInteger();
    }
    if (const auto* vector = left.as<DVec3>()) {
        const DVec3& other = *right.as<DVec3>();
        return sameNumber(vector->x, other.x) && sameNumber(vector->y, other.y) && sameNumber(vector->z, other.z);
    }
    if (const auto* list = left.as<ValueList>()) {
        return std::ranges::equal(*list, *right.as<ValueList>(), sameValue);
    }
    const auto* fields = left.as<Fields>();
    return fields != nullptr ? sameFields(*fields, *right.as<Fields>()) : left == right;
}

bool sameFields(const Fields& left, const Fields& right) {
    return std::ranges::equal(
        left, right, [](const Field& a, const Field& b) { return a.name == b.name && sameValue(a.value, b.value); });
}

Fields propertiesOf(const Profile& profile, const ComponentData& authored, const Fields& changed) {
    const auto type = profile.components.find(authored.type);
    const Fields* defaults =
        type && profile.components[*type].defaults ? &*profile.components[*type].defaults : nullptr;
    Fields properties = defaults != nullptr ? *defaults : Fields();
    for (const Field& given : authored.properties) {
        if (given.value.as<Opaque>() == nullptr &&
            (defaults == nullptr || findField(*defaults, given.name) != nullptr)) {
            setField(properties, given.name, given.value);
        }
    }
    for (const Field& field : changed) {
        setField(properties, field.name, field.value);
    }
    return properties;
}

std::string displayName(const ObjectId& id, const std::string& name) {
    const std::size_t hash = id.find('/') == std::string::npos ? id.find('#') : std::string::npos;
    const std::string number = hash == std::string::npos ? "" : id.substr(hash);
    return name.empty() ? id : name.ends_with(number) ? name : name + number;
}

} // namespace fw
