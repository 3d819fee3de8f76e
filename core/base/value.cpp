#include <framewalk/value.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace fw {

std::optional<Color> Color::fromHex(std::string_view text) {
    std::uint32_t bits = 0;
    const char* end = text.data() + text.size();
    if (text.size() != 7 || text.front() != '#' || std::from_chars(text.data() + 1, end, bits, 16).ptr != end) {
        return std::nullopt;
    }
    return Color{static_cast<std::uint8_t>(bits >> 16U), static_cast<std::uint8_t>(bits >> 8U),
                 static_cast<std::uint8_t>(bits)};
}

std::string Color::hex() const {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text = "#";
    for (const std::uint8_t part : {red, green, blue}) {
        text += {digits[part / 16U], digits[part % 16U]};
    }
    return text;
}

Value::Value() = default;
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

Value::Value(int value) : data(static_cast<double>(value)) {}
Value::Value(std::int64_t value) : data(static_cast<double>(value)), integer_(value) {}
Value::Value(const char* value) : data(std::string(value)) {}
Value::Value(bool value) : data(value) {}
Value::Value(double value) : data(value) {}
Value::Value(DVec3 value) : data(value) {}
Value::Value(DVec4 value) : data(value) {}
Value::Value(Color value) : data(value) {}
Value::Value(CallbackSet value) : data(value) {}
Value::Value(std::string value) : data(std::move(value)) {}
Value::Value(ObjectRef value) : data(std::move(value)) {}
Value::Value(PrefabRef value) : data(std::move(value)) {}
Value::Value(FilePath value) : data(std::move(value)) {}
Value::Value(RuleList value) : data(std::move(value)) {}
Value::Value(ValueList value) : data(std::move(value)) {}
Value::Value(Fields value) : data(std::move(value)) {}
Value::Value(Opaque value) : data(std::move(value)) {}

std::optional<std::int64_t> Value::integer() const {
    if (const auto large = largeInteger()) {
        return large;
    }
    const auto* number = as<double>();
    const bool fits = number != nullptr && *number == std::floor(*number) && *number >= -0x1p63 && *number < 0x1p63;
    return fits ? std::optional(static_cast<std::int64_t>(*number)) : std::nullopt;
}

std::optional<std::int64_t> Value::largeInteger() const {
    const auto* number = as<double>();
    const bool large = number != nullptr && std::abs(*number) >= 0x1p53 && *number == static_cast<double>(integer_);
    return large ? std::optional(integer_) : std::nullopt;
}

bool Value::operator==(const Value& other) const {
    return data == other.data && (integer_ == other.integer_ || integer() == other.integer());
}

const Value* findField(const Fields& fields, std::string_view name) {
    const auto found = std::ranges::find(fields, name, &Field::name);
    return found == fields.end() ? nullptr : &found->value;
}

void setField(Fields& fields, std::string_view name, Value value) {
    if (const auto found = std::ranges::find(fields, name, &Field::name); found != fields.end()) {
        found->value = std::move(value);
    } else {
        fields.push_back({std::string(name), std::move(value)});
    }
}

void eraseField(Fields& fields, std::string_view name) {
    std::erase_if(fields, [name](const Field& field) { return field.name == name; });
}

double widen(float number) {
    double wide = number;
    if (std::isfinite(number) && number != std::trunc(number)) {
        std::array<char, 32> text{};
        std::from_chars(text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr, wide);
    }
    return wide;
}

DVec3 widen(Vec3 vector) {
    return {widen(vector.x), widen(vector.y), widen(vector.z)};
}

DVec4 widen(Vec4 vector) {
    return {widen(Vec3(vector)), widen(vector.w)};
}

} // namespace fw
