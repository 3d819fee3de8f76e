#pragma once

#include <framewalk/result.h>
#include <framewalk/value.h>

#include <functional>
#include <limits>
#include <memory>

namespace fw {

/// What a property's `Value` holds, and so which editor and which file syntax it gets.
enum class PropertyKind : std::uint8_t {
    Bool,
    Number,    ///< `double`
    Integer,   ///< `double`, whole
    Text,      ///< `std::string`
    Code,      ///< `std::string`: Lua source
    Choice,    ///< `std::string`, one of `choices`
    Vector,    ///< `DVec3`
    Rect,      ///< `DVec4`: x, y, width, height
    Color,     ///< `Color`
    Object,    ///< `ObjectRef`
    Prefab,    ///< `PrefabRef`
    File,      ///< `FilePath`
    Callbacks, ///< `CallbackSet`
    Rules,     ///< `RuleList`
    Fields,    ///< `Fields`: a script's properties
};

/// Everything that files, inspector, scripts, history and the reference know of one property.
struct PropertyInfo {
    std::string name;
    PropertyKind kind = PropertyKind::Number;
    std::string unit;
    std::string help;
    double min = -std::numeric_limits<float>::max(); ///< For a number, and each part of a vector.
    double max = std::numeric_limits<float>::max();
    std::vector<std::string> choices;
    std::vector<std::string> extensions; ///< Of a file, without the dot.
    bool fixed = false;                  ///< It cannot be changed in a running world.
    std::string needs;                   ///< See `PropertyBuilder::onlyWith`.
    std::string needsChoice;
    Value defaultValue;

    std::function<Value(const void* component)> get;
    std::function<void(void* component, const Value& value)> set; ///< The value must pass `validate`.

    /// The error says what was expected, without naming the property.
    [[nodiscard]] Result<void> validate(const Value& value) const;
};

namespace detail {

template <PropertyKind Kind, class Member, class Stored = Member>
struct StoredAs {
    static constexpr PropertyKind kind = Kind;
    static Value get(const Member& member) {
        if constexpr (std::is_same_v<Member, float> || std::is_same_v<Member, Vec3> || std::is_same_v<Member, Vec4>) {
            return widen(member);
        } else {
            return member;
        }
    }
    static Member from(const Value& value) { return static_cast<Member>(std::get<Stored>(value.data)); }
};

template <class Member>
struct PropertyTraits;
// clang-format off
template <> struct PropertyTraits<bool> : StoredAs<PropertyKind::Bool, bool> {};
template <> struct PropertyTraits<float> : StoredAs<PropertyKind::Number, float, double> {};
template <> struct PropertyTraits<double> : StoredAs<PropertyKind::Number, double> {};
template <> struct PropertyTraits<int> : StoredAs<PropertyKind::Integer, int, double> {};
template <> struct PropertyTraits<std::string> : StoredAs<PropertyKind::Text, std::string> {};
template <> struct PropertyTraits<Vec3> : StoredAs<PropertyKind::Vector, Vec3, DVec3> {};
template <> struct PropertyTraits<Vec4> : StoredAs<PropertyKind::Rect, Vec4, DVec4> {};
template <> struct PropertyTraits<Color> : StoredAs<PropertyKind::Color, Color> {};
template <> struct PropertyTraits<ObjectRef> : StoredAs<PropertyKind::Object, ObjectRef> {};
template <> struct PropertyTraits<PrefabRef> : StoredAs<PropertyKind::Prefab, PrefabRef> {};
template <> struct PropertyTraits<FilePath> : StoredAs<PropertyKind::File, FilePath> {};
template <> struct PropertyTraits<CallbackSet> : StoredAs<PropertyKind::Callbacks, CallbackSet> {};
template <> struct PropertyTraits<RuleList> : StoredAs<PropertyKind::Rules, RuleList> {};
template <> struct PropertyTraits<Fields> : StoredAs<PropertyKind::Fields, Fields> {};
// clang-format on

template <class Enum>
requires std::is_enum_v<Enum>
struct PropertyTraits<Enum> {
    static constexpr PropertyKind kind = PropertyKind::Choice;
    static Value get(Enum member) { return std::string(nameOf(member)); }
    static Enum from(const Value& value) { return fromName<Enum>(std::get<std::string>(value.data)).value(); }
};

/// A large value that all instances of a prefab share. Null stands for the empty value.
template <class Shared>
struct PropertyTraits<std::shared_ptr<const Shared>> {
    static constexpr PropertyKind kind = PropertyTraits<Shared>::kind;
    static Value get(const std::shared_ptr<const Shared>& member) { return member ? *member : Shared{}; }
    static std::shared_ptr<const Shared> from(const Value& value) {
        return std::make_shared<const Shared>(std::get<Shared>(value.data));
    }
};

} // namespace detail

/// Made by `property`, for use in a component's `describe`.
class PropertyBuilder {
public:
    explicit PropertyBuilder(PropertyInfo info) : info_(std::move(info)) {}

    PropertyBuilder& unit(std::string text);
    PropertyBuilder& help(std::string text);
    PropertyBuilder& range(double min, double max);
    PropertyBuilder& atLeast(double min);
    PropertyBuilder& extensions(std::vector<std::string> list);
    PropertyBuilder& code();
    PropertyBuilder& fixed();
    /// It has an effect only while the property `other` holds that choice or, with none given, is not at its default.
    /// At other times the inspector leaves it out, unless it has been set.
    PropertyBuilder& onlyWith(std::string other, std::string choice = {});

    [[nodiscard]] const PropertyInfo& info() const { return info_; }

private:
    PropertyInfo info_;
};

/// Describes a data member. Its default is what it holds in `Component{}`.
template <class Component, class Member>
[[nodiscard]] PropertyBuilder property(std::string name, Member Component::*member) {
    using Traits = detail::PropertyTraits<Member>;
    PropertyInfo info;
    info.name = std::move(name);
    info.kind = Traits::kind;
    if constexpr (std::is_enum_v<Member>) {
        const auto names = namesOf(Member{});
        info.choices.assign(names.begin(), names.end());
    } else if constexpr (std::is_same_v<Member, int>) {
        info.min = std::numeric_limits<int>::min();
        info.max = std::numeric_limits<int>::max();
    }
    info.get = [member](const void* it) { return Traits::get(static_cast<const Component*>(it)->*member); };
    info.set = [member](void* it, const Value& value) { static_cast<Component*>(it)->*member = Traits::from(value); };
    const Component defaults{};
    info.defaultValue = info.get(&defaults);
    return PropertyBuilder(std::move(info));
}

} // namespace fw
