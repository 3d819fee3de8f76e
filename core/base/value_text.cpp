#include "core/base/value_text.h"

#include "core/base/text.h"

#include <array>

namespace fw {
namespace {

template <class Items, class Text>
std::string listText(std::string_view open, const Items& items, std::string_view close, Text text) {
    std::string out(open);
    std::string_view separator;
    for (const auto& item : items) {
        out += separator;
        out += text(item);
        separator = ", ";
    }
    out += close;
    return out;
}

struct ValueFormatter {
    const std::function<std::string(const ObjectId&)>& nameOfObject;

    std::string operator()(const Value& value) const {
        const auto integer = value.largeInteger();
        return integer ? std::to_string(*integer) : std::visit(*this, value.data);
    }
    std::string operator()(std::monostate /*none*/) const { return "nil"; }
    std::string operator()(bool on) const { return on ? "true" : "false"; }
    std::string operator()(double number) const { return numberText(number); }
    std::string operator()(const std::string& text) const { return inQuotes(text); }
    std::string operator()(DVec3 v) const { return listText("(", std::array{v.x, v.y, v.z}, ")", numberText); }
    std::string operator()(DVec4 v) const { return listText("(", std::array{v.x, v.y, v.z, v.w}, ")", numberText); }
    std::string operator()(Color color) const { return color.hex(); }
    std::string operator()(const ObjectRef& object) const {
        return object.id.empty() ? "no object" : nameOfObject(object.id);
    }
    std::string operator()(const PrefabRef& prefab) const { return "prefab " + prefab.name; }
    std::string operator()(const FilePath& file) const { return file.path; }
    std::string operator()(const RuleList& rules) const { return std::to_string(rules.size()) + " rules"; }
    std::string operator()(const ValueList& values) const { return listText("{", values, "}", *this); }
    std::string operator()(const Opaque& opaque) const { return opaque.text; }
    std::string operator()(const Fields& fields) const {
        return listText("{", fields, "}", [this](const Field& it) { return it.name + " = " + (*this)(it.value); });
    }
    std::string operator()(CallbackSet set) const { return listText("{", callbackNames(set), "}", std::identity()); }
};

} // namespace

std::string valueText(const Value& value) {
    return valueText(value, [](const ObjectId& id) { return id; });
}

std::string valueText(const Value& value, const std::function<std::string(const ObjectId&)>& nameOf) {
    return ValueFormatter{nameOf}(value);
}

std::vector<std::string> callbackNames(CallbackSet callbacks) {
    std::vector<std::string> names;
    for (std::size_t index = 0; index < callbackCount; ++index) {
        if (const auto callback = static_cast<Callback>(index); callbacks.has(callback)) {
            names.emplace_back(nameOf(callback));
        }
    }
    return names;
}

} // namespace fw
