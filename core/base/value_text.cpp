#include "core/base/value_text.h"

#include "core/base/text.h"

#include <array>
#include <charconv>
#include <cmath>

namespace fw {
namespace {

double withSignificantDigits(double number, int digits) {
    std::array<char, 32> text{};
    const auto written =
        std::to_chars(text.data(), text.data() + text.size(), number, std::chars_format::general, digits);
    std::from_chars(text.data(), written.ptr, number);
    return number;
}

/// The number with the fewest digits that lies within the error of a few dozen float operations.
double withoutNoise(double number) {
    const double size = std::abs(number);
    const bool isHuge = size > 0x1p64;
    if (!std::isfinite(number) || (number == std::trunc(number) && !isHuge)) {
        return number + 0.0; // Without the sign of -0.
    }
    // What is left of a sum that should cancel has digits without end. A tiny number that someone typed has few.
    if (size < 1e-6 && withSignificantDigits(number, 6) != number) {
        return 0;
    }
    const double tolerance = isHuge ? size * 5e-6 : std::min(size * 5e-6, 0.005);
    for (int digits = 1; digits < std::numeric_limits<double>::max_digits10; ++digits) {
        if (const double rounded = withSignificantDigits(number, digits); std::abs(rounded - number) <= tolerance) {
            return rounded;
        }
    }
    return number;
}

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
    Digits digits;

    std::string operator()(const Value& value) const {
        const auto integer = value.largeInteger();
        return integer ? std::to_string(*integer) : std::visit(*this, value.data);
    }
    std::string operator()(std::monostate /*none*/) const { return "nil"; }
    std::string operator()(bool on) const { return on ? "true" : "false"; }
    std::string operator()(double number) const { return numberText(number, digits); }
    std::string operator()(const std::string& text) const { return inQuotes(text); }
    std::string operator()(DVec3 v) const { return listText("(", std::array{v.x, v.y, v.z}, ")", *this); }
    std::string operator()(DVec4 v) const { return listText("(", std::array{v.x, v.y, v.z, v.w}, ")", *this); }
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

std::string numberText(double number, Digits digits) {
    return numberText(digits == Digits::Exact ? number : withoutNoise(number));
}

std::string valueText(const Value& value, Digits digits) {
    return valueText(
        value, [](const ObjectId& id) { return id; }, digits);
}

std::string valueText(const Value& value, const std::function<std::string(const ObjectId&)>& nameOf, Digits digits) {
    return ValueFormatter{nameOf, digits}(value);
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
